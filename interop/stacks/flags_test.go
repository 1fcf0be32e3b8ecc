package stacks

import (
	"strings"
	"testing"

	"github.com/jessevdk/go-flags"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/interop/stacks/notes"
)

// commandLine has each form in which go-flags takes a value.
type commandLine[T any] struct {
	Value    T            `long:"value" env:"STACKS_VALUE"`
	Pointer  *T           `long:"pointer"`
	List     []T          `long:"list"`
	Pointers []*T         `long:"pointers"`
	Map      map[string]T `long:"map"`
	Args     struct {
		First T
		Rest  []T
	} `positional-args:"yes"`
}

func parseFlags(into any, line string) error {
	_, err := flags.NewParser(into, flags.None).ParseArgs(strings.Fields(line))
	return err
}

func TestGoFlags(t *testing.T) {
	t.Run("ID", func(t *testing.T) { checkGoFlags(t, known) })
	t.Run("Of", func(t *testing.T) { checkGoFlags(t, notes.ID(known)) })
	t.Run("NullID", func(t *testing.T) { checkGoFlags(t, known.OrNull()) })
	t.Run("NullOf", func(t *testing.T) { checkGoFlags(t, notes.ID(known).OrNull()) })
	t.Run("Binary", func(t *testing.T) { checkGoFlags(t, objectid.Binary{ID: known}) })
}

func checkGoFlags[T any](t *testing.T, id T) {
	var zero T
	hex := known.Hex()

	t.Run("a valid ID", func(t *testing.T) {
		want := commandLine[T]{Value: id, Pointer: &id, List: []T{id, id}, Pointers: []*T{&id}, Map: map[string]T{"key": id}}
		want.Args.First, want.Args.Rest = id, []T{id}
		var got commandLine[T]
		require.NoError(t, parseFlags(&got, withID("--value H --pointer=H --list H --list H --pointers H --map key:H H H")))
		assert.Equal(t, want, got)
	})

	t.Run("a bad ID", func(t *testing.T) {
		for _, before := range []string{"--value ", "--pointer ", "--list ", "--pointers ", "--map key:", "", hex + " "} {
			assert.ErrorContains(t, parseFlags(new(commandLine[T]), before+"nope"), `"nope"`, before)
		}
	})

	t.Run("no flag", func(t *testing.T) {
		got := commandLine[T]{Value: id}
		require.NoError(t, parseFlags(&got, ""))
		assert.Equal(t, commandLine[T]{Value: id, Map: map[string]T{}}, got)
	})

	t.Run("an empty flag", func(t *testing.T) {
		got := commandLine[T]{Value: id}
		require.NoError(t, parseFlags(&got, "--value="))
		assert.Equal(t, zero, got.Value)
	})

	t.Run("the environment", func(t *testing.T) {
		var got commandLine[T]
		t.Setenv("STACKS_VALUE", hex)
		require.NoError(t, parseFlags(&got, ""))
		assert.Equal(t, id, got.Value)
		t.Setenv("STACKS_VALUE", "nope")
		assert.ErrorContains(t, parseFlags(new(commandLine[T]), ""), `"nope"`)
	})

	t.Run("defaults", func(t *testing.T) {
		type defaults struct {
			Value   T   `long:"value" default:"4e71009ce0395a172f000001"`
			Pointer *T  `long:"pointer" default:"4e71009ce0395a172f000001"`
			List    []T `long:"list" default:"4e71009ce0395a172f000001"`
		}
		var got, overridden defaults
		require.NoError(t, parseFlags(&got, ""))
		assert.Equal(t, defaults{id, &id, []T{id}}, got)
		require.NoError(t, parseFlags(&overridden, "--value= --pointer= --list="))
		assert.Equal(t, defaults{zero, &zero, []T{zero}}, overridden)

		assert.ErrorContains(t, parseFlags(new(struct {
			Value T `long:"value" default:"nope"`
		}), ""), `"nope"`)
	})

	t.Run("an INI file", func(t *testing.T) {
		var got commandLine[T]
		ini := flags.NewIniParser(flags.NewParser(&got, flags.None))
		require.NoError(t, ini.Parse(strings.NewReader("value = "+hex)))
		assert.Equal(t, id, got.Value)

		var written strings.Builder
		ini.Write(&written, flags.IniNone)
		assert.Contains(t, written.String(), "value =\n", "the docs warn of this")
	})
}

// prefixedID is how a program taught go-flags its own form of an ID.
type prefixedID struct{ objectid.ID }

func (p *prefixedID) UnmarshalFlag(s string) error {
	return p.UnmarshalParam(strings.TrimPrefix(s, "user_"))
}

func TestGoFlagsPrefersTheMethodOfAnEmbeddingStruct(t *testing.T) {
	var got commandLine[prefixedID]
	require.NoError(t, parseFlags(&got, "--value user_"+known.Hex()))
	assert.Equal(t, known, got.Value.ID)
}

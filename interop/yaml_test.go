package interop

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	goccy "github.com/goccy/go-yaml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	yamlv3 "go.yaml.in/yaml/v3"
	yamlv2 "gopkg.in/yaml.v2"

	"github.com/objectid/objectid"
)

type yamlLibrary struct {
	name      string
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

func eachYAMLLibrary(t *testing.T, test func(*testing.T, yamlLibrary)) {
	for _, library := range []yamlLibrary{
		{"v3", yamlv3.Marshal, yamlv3.Unmarshal},
		{"v2", yamlv2.Marshal, yamlv2.Unmarshal},
		{"goccy", goccy.Marshal, goccy.Unmarshal},
	} {
		t.Run(library.name, func(t *testing.T) { test(t, library) })
	}
}

// optionalWrapper is a user's own optional ID type, made by embedding.
type optionalWrapper struct{ objectid.NullID }

func TestYAML(t *testing.T) {
	eachYAMLLibrary(t, func(t *testing.T, library yamlLibrary) {
		checkYAML(t, library, func(id objectid.ID) objectid.ID { return id })
		checkYAML(t, library, func(id objectid.ID) UserID { return UserID(id) })
		checkYAML(t, library, func(id objectid.ID) objectid.Binary { return objectid.Binary{ID: id} })
		checkYAML(t, library, valid)
		checkYAML(t, library, validUser)
		checkYAML(t, library, func(id objectid.ID) optionalWrapper { return optionalWrapper{valid(id)} })
	})
}

func checkYAML[T comparable](t *testing.T, library yamlLibrary, convert func(objectid.ID) T) {
	type places struct {
		Value, Alias T
		Pointer      *T
		List         []T
		Keys         map[T]int
	}
	const everywhere = "value: &a %[1]s\nalias: *a\npointer: %[1]s\nlist:\n- %[1]s\nkeys:\n  %[1]s: 1\n"
	read := func(document string, before places) (places, error) {
		err := library.unmarshal([]byte(document), &before)
		return before, err
	}
	t.Run(fmt.Sprintf("%T", *new(T)), func(t *testing.T) {
		assert.Equal(t, "id: "+known.Hex()+"\n", string(must(library.marshal(map[string]T{"id": convert(known)}))(t)))

		for _, id := range variedIDs(20) {
			value := convert(id)
			want := places{value, value, &value, []T{value}, map[T]int{value: 1}}
			assert.Equal(t, want, must(read(string(must(library.marshal(want))(t)), places{}))(t))
			assert.Equal(t, want, must(read(fmt.Sprintf(everywhere, `"`+id.Hex()+`"`), places{}))(t))

			unquoted, err := read(fmt.Sprintf(everywhere, id), places{})
			if library.name == "goccy" && looksOctalOrBinary.MatchString(id.Hex()) {
				assert.ErrorIs(t, err, objectid.ErrInvalid, "it passes on the number, not the digits")
			} else if assert.NoError(t, err) {
				assert.Equal(t, want, unquoted)
			}
		}

		set := places{Value: convert(known)}
		assert.Zero(t, must(read(`value: ""`, set))(t))
		for _, null := range []string{"", "~", "null"} {
			assert.Zero(t, must(read("value: "+null+"\npointer: "+null, places{}))(t))
		}

		for _, bad := range []string{"12", "{}", "{$oid: %s}", "{id: %s, valid: true}", "[%s]"} {
			got, err := read("value: "+strings.ReplaceAll(bad, "%s", known.Hex()), set)
			assert.Error(t, err, bad)
			assert.Equal(t, set, got, bad)
		}
	})
}

var looksOctalOrBinary = regexp.MustCompile(`^(0[0-7]+|0b[01]+)$`)

func TestYAMLNullLeavesTheOldValue(t *testing.T) {
	eachYAMLLibrary(t, func(t *testing.T, library yamlLibrary) {
		task := struct{ Assignee objectid.NullID }{valid(known)}
		require.NoError(t, library.unmarshal([]byte("assignee: null"), &task))
		assert.Equal(t, library.name != "v2", task.Assignee.Valid, "the docs warn of this")
	})
}

func TestYAMLV3DropsNullFromAList(t *testing.T) {
	var list []objectid.NullID
	require.NoError(t, yamlv3.Unmarshal([]byte("[null, "+known.Hex()+"]"), &list))
	assert.Equal(t, []objectid.NullID{valid(known)}, list, "the docs warn of this")
}

// ID has no UnmarshalYAML, which such a struct would inherit.
func TestYAMLReadsTheFieldsOfAStructThatEmbedsAnID(t *testing.T) {
	type user struct { //objectidvet:ignore it is only read
		objectid.ID `yaml:"id"`
		Name        string
	}
	for _, unmarshal := range []func([]byte, any) error{yamlv3.Unmarshal, yamlv2.Unmarshal} {
		var got user
		require.NoError(t, unmarshal([]byte("{id: "+known.Hex()+", name: Ada}"), &got))
		assert.Equal(t, user{known, "Ada"}, got)
	}
}

func TestYAMLReadsTwelveNumbersOnlyIntoAnArray(t *testing.T) {
	list := []byte("[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]")
	eachYAMLLibrary(t, func(t *testing.T, library yamlLibrary) {
		for _, array := range []any{new(objectid.ID), new(UserID)} {
			assert.Equal(t, library.name != "goccy", library.unmarshal(list, array) == nil, "the docs warn of this")
		}
		for _, other := range []any{new(objectid.NullID), new(NullUserID), new(objectid.Binary)} {
			assert.Error(t, library.unmarshal(list, other), "%T", other)
		}
	})
}

func TestYAMLThroughJSONReadsDigitsAndRefusesAMap(t *testing.T) {
	read := func(text string) (document struct {
		Plain    objectid.ID
		Optional objectid.NullID
	}, err error) {
		err = goccy.UnmarshalWithOptions([]byte(text), &document, goccy.UseJSONUnmarshaler())
		return document, err
	}
	digits := objectid.MustParse("123456789012345678901234")
	assert.Equal(t, valid(digits), must(read("optional: "+digits.Hex()))(t).Optional)
	assert.Equal(t, known, must(read("plain: {$oid: "+known.Hex()+"}"))(t).Plain)
	_, err := read("optional: {$oid: " + known.Hex() + "}")
	assert.Error(t, err)
}

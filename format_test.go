package objectid_test

import (
	"fmt"
	"html/template"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// An interruptedState formats another ID before each write, as another goroutine might.
type interruptedState struct{ fmt.State }

func (s interruptedState) Write(b []byte) (int, error) {
	_ = fmt.Sprint(objectid.ID{})
	return s.State.Write(b)
}

type interruptedID struct{ id objectid.ID }

func (i interruptedID) Format(f fmt.State, verb rune) { i.id.Format(interruptedState{f}, verb) }

func TestFormatKeepsItsBufferUntilItHasWritten(t *testing.T) {
	for range 20 { // a pool may drop what it is given
		require.Equal(t, knownHex, fmt.Sprint(interruptedID{known}))
	}
}

func TestFormat(t *testing.T) {
	upper := strings.ToUpper(knownHex)
	for format, want := range map[string]string{
		"%v": "#", "%+v": "#", "%s": "#", "%x": "#", "%X": upper, "%#x": "0x#", "%#X": "0X" + upper,
		"%q": `"#"`, "%#v": `objectid.MustParse("#")`,
		"%26v": "  #", "%-26s|": "#  |", "%26x": "  #", "%27q": ` "#"`, "%.8s": "4e71009c",
		"%d": "%!d(objectid.ID=#)",
	} {
		assert.Equal(t, spell(want), fmt.Sprintf(format, known), format)
	}
	assert.Equal(t, spell("[#] # <nil>"), fmt.Sprint([]objectid.ID{known}, &known, (*objectid.ID)(nil)))
}

func TestFlagsAndWidthsWorkAsForAString(t *testing.T) {
	for _, flags := range []string{"", "-", "+", " ", "0", "-0", "+ -"} {
		for _, size := range []string{"", "1", "24", "25", "26", "27", "56", "57", "100", ".0", ".8", "30.8"} {
			for verb, stringVerb := range map[string]string{"v": "s", "s": "s", "x": "s", "q": "q"} {
				format, stringFormat := "%"+flags+size+verb, "%"+flags+size+stringVerb
				for _, value := range []any{known, userID(known), objectid.Binary{ID: known}, known.OrNull(), userID(known).OrNull()} {
					require.Equal(t, fmt.Sprintf(stringFormat, knownHex), fmt.Sprintf(format, value), "%s of %T", format, value)
				}
				require.Equal(t, fmt.Sprintf(stringFormat, ""), fmt.Sprintf(format, objectid.NullID{}), format)
			}
		}
	}
}

// An allocationCounter prints how often its value's Format allocates.
type allocationCounter struct{ value fmt.Formatter }

func (c allocationCounter) Format(f fmt.State, verb rune) {
	var silent fmt.State = silentState{f}
	_, _ = fmt.Fprint(f, testing.AllocsPerRun(100, func() { c.value.Format(silent, verb) }))
}

type silentState struct{ fmt.State }

func (silentState) Write(b []byte) (int, error) { return len(b), nil }

func TestTheUsualFormatsAllocateNothing(t *testing.T) {
	for _, value := range []fmt.Formatter{known, userID(known), objectid.Binary{ID: known}, known.OrNull(), userID(known).OrNull()} {
		for _, format := range []string{"%v", "%+v", "%s", "%x", "%q", "%30v", "%-30s"} {
			assert.Equal(t, "0", fmt.Sprintf(format, allocationCounter{value}), "%s of %T", format, value)
		}
	}
}

func TestEachTypeFormatsAsItself(t *testing.T) {
	for value, goSyntax := range map[fmt.Formatter]string{
		objectid.Binary{ID: known}:    `objectid.Binary{ID:objectid.MustParse("#")}`,
		objectid.Of[slog.Attr](known): `objectid.Of[slog.Attr](objectid.MustParse("#"))`,
	} {
		assert.Equal(t, spell(goSyntax), fmt.Sprintf("%#v", value))
		for _, format := range []string{"%v", "%+v", "%30s", "%#X", "%q"} {
			assert.Equal(t, fmt.Sprintf(format, known), fmt.Sprintf(format, value))
		}
	}
}

func TestOptionalIDsPrintAsDigitsOrNothing(t *testing.T) {
	link := template.Must(template.New("").Parse(`<a href="/u/{{.}}">`))
	for n, want := range map[any]string{
		known.OrNull(): knownHex, userID(known).OrNull(): knownHex,
		objectid.NullID{ID: known}: "", nullUserID{ID: userID(known)}: "", //objectidvet:ignore an ID that is not Valid
	} {
		var page strings.Builder
		require.NoError(t, link.Execute(&page, n))
		assert.Equal(t, `<a href="/u/`+want+`">`, page.String())
		assert.Equal(t, want+" "+want, fmt.Sprintf("%v %s", n, n))
	}
}

func TestOptionalIDsPrintAsGoSyntax(t *testing.T) {
	assert.Equal(t, spell(`objectid.NullID{ID:objectid.MustParse("#"), Valid:true}`), fmt.Sprintf("%#v", known.OrNull()))
	assert.Equal(t, spell(`objectid.NullOf[fmt.State]{ID:objectid.Of[fmt.State](objectid.MustParse("#")), Valid:false}`),
		fmt.Sprintf("%#v", objectid.NullOf[fmt.State]{ID: objectid.Of[fmt.State](known)})) //objectidvet:ignore an ID that is not Valid
}

func TestEveryTypePrintsTheSameHex(t *testing.T) {
	optional := known.OrNull()
	for _, value := range []any{userID(known), objectid.Binary{ID: known}, optional, &optional, userID(known).OrNull()} {
		assert.Equal(t, knownHex, fmt.Sprintf("%x", value), "%T", value)
		for _, format := range []string{"%X", "%#x", "%-30x", "%.8x"} {
			assert.Equal(t, fmt.Sprintf(format, known), fmt.Sprintf(format, value), "%s of %T", format, value)
		}
	}
	for _, unset := range []any{objectid.NullID{}, nullUserID{}} {
		assert.Equal(t, "|||  ", fmt.Sprintf("%x|%[1]X|%#[1]x|%2[1]x", unset))
	}
}

// A plainOptional has no Format method, so fmt decides how it prints.
type plainOptional struct {
	ID    objectid.ID
	Valid bool
}

func (p plainOptional) String() string { return objectid.NullID(p).String() }

func TestOtherVerbsPrintAnOptionalIDAsAnyStringer(t *testing.T) {
	for _, n := range []objectid.NullID{known.OrNull(), {}} {
		for _, verb := range "vsqdtbf" {
			for _, flags := range []string{"", "#", "+", "30", "-30", ".8", "#60"} {
				format := "%" + flags + string(verb)
				want := strings.Replace(fmt.Sprintf(format, plainOptional(n)), "objectid_test.plainOptional", "objectid.NullID", 1)
				assert.Equal(t, want, fmt.Sprintf(format, n), format)
			}
		}
	}
}

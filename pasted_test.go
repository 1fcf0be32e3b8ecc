package objectid_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

// spell puts the known digits in the place of each # in form.
func spell(form string) string { return strings.ReplaceAll(form, "#", knownHex) }

var pastedForms = []string{
	" #", "#\n", "#\r\n", "\t# ", "\uFEFF#", "\u00a0#",
	`"#"`, `'#'`, "\uFEFF \"#\"\r\n",
	`ObjectId("#")`, `ObjectId('#')`, `new ObjectId("#")`, `ObjectID("#")`, `ObjectIdHex("#")`, `ObjectId(#)`,
	"NEW \t objectid ( '#' )", `OBJECTIDHEX( # )`,
	`{"$oid": "#"}`, `{"$oid":"#"}`, "{\n  \"$oid\" : \"#\"\n}", `{ '$oid': '#' }`, `{$oid: "#"}`,
	`0x#`, `0X#`, `\x#`, ` \x# `,
}

var badForms = map[string]string{
	`ObjectId("#"`:                "parentheses",
	`ObjectId"#"`:                 "parentheses",
	`ObjectId("#)`:                "unbalanced quotes",
	`ObjectId("#')`:               "unbalanced quotes",
	`ObjectId()`:                  "empty",
	`ObjectId("#0")`:              "25 hex digits",
	`ObjectId("#") ObjectId("#")`: "more than one ID",
	`"#","#"`:                     "more than one ID",
	`newObjectId("#")`:            "position 1",
	`new #`:                       "position 1",
	`UUID("#")`:                   "position 1",
	`""#""`:                       "position 1",
	`0x0x#`:                       "position 2",
	`{"$oid": "#"`:                "unbalanced braces",
	`{"$oid": #}`:                 "$oid",
	`{"id": "#"}`:                 "$oid",
	`{"$oid": "#", "a": "b"}`:     "one key",
	`"`:                           "unbalanced quotes",
	"  ":                          "empty",
}

func TestPastedForms(t *testing.T) {
	for _, form := range pastedForms {
		for _, s := range []string{spell(form), strings.ToUpper(spell(form))} {
			id, err := objectid.ParseAny(s)
			assert.NoError(t, err)
			assert.Equal(t, known, id, s)

			_, err = objectid.Parse(s)
			assertInvalid(t, err, "ParseAny accepts that")
		}
	}
	_, err := objectid.Parse(knownHex + "\n")
	assertInvalid(t, err, "white space")
}

func TestBadPastedForms(t *testing.T) {
	for form, cause := range badForms {
		_, err := objectid.ParseAny(spell(form))
		assertInvalid(t, err, cause)

		_, err = objectid.Parse(spell(form))
		assert.NotContains(t, err.Error(), "ParseAny")
	}
}

func TestParseAnyLimit(t *testing.T) {
	full := knownHex + strings.Repeat(" ", 1000)
	_, err := objectid.ParseAny(full)
	assert.NoError(t, err)
	_, err = objectid.ParseAny(full + " ")
	assertInvalid(t, err, "the limit is 1024")
}

// pastedGrammar is ParseAny's language. H is the digits, Q is them in quotes, and
// _ is one character of padding.
var pastedGrammar = regexp.MustCompile(strings.NewReplacer(
	"H", `([0-9a-f]{24})`,
	"Q", `(?:"([0-9a-f]{24})"|'([0-9a-f]{24})')`,
	"_", `[\t-\r\x{85}\x{feff}\pZ]`,
).Replace(`(?i)^_*(?:H|Q|[0\\]xH|(?:new_+)?objectid(?:hex)?_*\(_*(?:H|Q)_*\)|\{_*(?:"\$oid"|'\$oid'|\$oid)_*:_*Q_*\})_*$`))

func plainParseAny(s string) (objectid.ID, bool) {
	match := pastedGrammar.FindStringSubmatch(s)
	if match == nil || len(s) > 1024 {
		return objectid.ID{}, false
	}
	return plainParse(strings.Join(match[1:], ""))
}

func FuzzParseAny(f *testing.F) {
	addTextSeeds(f)
	f.Fuzz(func(t *testing.T, s string) { assertParses(t, s, objectid.ParseAny, plainParseAny) })
}

package objectid_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

// decoderOf returns what a YAML library gives to UnmarshalYAML: a function that decodes a value
// into any type. JSON is YAML too, so package json stands in. The interop module runs real libraries.
func decoderOf(value string) func(any) error {
	return func(into any) error { return json.Unmarshal([]byte(spell(value)), into) }
}

func TestUnmarshalYAML(t *testing.T) {
	refusal := errors.New("cannot unmarshal a map")
	n, b := untouched.OrNull(), objectid.Binary{ID: untouched}
	for id, unmarshalYAML := range map[*objectid.ID]func(func(any) error) error{&n.ID: n.UnmarshalYAML, &b.ID: b.UnmarshalYAML} {
		assert.Same(t, refusal, unmarshalYAML(func(any) error { return refusal }))
		for _, bad := range []string{`{}`, `{"$oid":"#"}`, `{"ID":"#","Valid":true}`, `["#"]`} {
			assert.Error(t, unmarshalYAML(decoderOf(bad)), bad)
		}
		assertInvalid(t, unmarshalYAML(decoderOf(`"12"`)), "2 hex digits")
		assert.Equal(t, untouched, *id)

		assert.NoError(t, unmarshalYAML(decoderOf(`"#"`)))
		assert.Equal(t, known, *id)
		assert.NoError(t, unmarshalYAML(decoderOf(`""`)))
		assert.Zero(t, *id)
	}
	assert.False(t, n.Valid)
}

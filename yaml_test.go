package objectid_test

import (
	"encoding"
	"encoding/json"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

// These tests stand in for a YAML library. The interop module runs real ones.

func yamlScalar(text string) func(any) error {
	return func(into any) error { return into.(encoding.TextUnmarshaler).UnmarshalText([]byte(text)) }
}

func yamlAsJSON(value string) func(any) error {
	return func(into any) error { return json.Unmarshal([]byte(value), into) }
}

func TestUnmarshalYAML(t *testing.T) {
	refusal := errors.New("cannot unmarshal a map")
	n, b := untouched.OrNull(), objectid.Binary{ID: untouched}
	for id, unmarshalYAML := range map[*objectid.ID]func(func(any) error) error{&n.ID: n.UnmarshalYAML, &b.ID: b.UnmarshalYAML} {
		assert.Same(t, refusal, unmarshalYAML(func(any) error { return refusal }))
		assertInvalid(t, unmarshalYAML(yamlScalar("12")), "2 hex digits")
		assertInvalid(t, unmarshalYAML(yamlAsJSON(`{}`)), "$oid")
		assert.Equal(t, untouched, *id)

		for _, good := range []func(any) error{yamlScalar(knownHex), yamlAsJSON(spell(`{"$oid":"#"}`))} {
			assert.NoError(t, unmarshalYAML(good))
			assert.Equal(t, known, *id)
			assert.NoError(t, unmarshalYAML(yamlScalar("")))
			assert.Zero(t, *id)
		}
	}
	assert.False(t, n.Valid)
}

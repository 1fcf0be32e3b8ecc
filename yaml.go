package objectid

import "encoding"

// YAML libraries read a map into any struct, and skip the keys that it lacks. So the ID
// types that are structs need a method to refuse one. ID and Of are arrays, and need none.

// UnmarshalYAML reads what [NullID.UnmarshalText] does, and refuses a map.
func (n *NullID) UnmarshalYAML(unmarshal func(any) error) error { return readYAML(n, unmarshal) }

// UnmarshalYAML reads what [ID.UnmarshalText] does, and refuses a map.
func (b *Binary) UnmarshalYAML(unmarshal func(any) error) error { return readYAML(b, unmarshal) }

func readYAML(into encoding.TextUnmarshaler, unmarshal func(any) error) error {
	var digits hexDigits
	if err := unmarshal(&digits); err != nil {
		return err
	}
	return into.UnmarshalText([]byte(digits))
}

// hexDigits is what a YAML library decodes into. Users see its name in that library's errors.
type hexDigits string

// UnmarshalJSON serves the option UseJSONUnmarshaler of goccy/go-yaml, which reads
// {$oid: ...} into an ID. Without UnmarshalText, that option would send scalars here too.
func (d *hexDigits) UnmarshalJSON(b []byte) error {
	id, err := parseJSON(b)
	*d = hexDigits(id.Hex())
	return err
}

func (d *hexDigits) UnmarshalText(b []byte) error {
	*d = hexDigits(b)
	return nil
}

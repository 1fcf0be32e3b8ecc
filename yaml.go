package objectid

import "encoding"

// YAML libraries read a map into any struct, and skip the keys that it lacks. So the ID
// types that are structs need a method to refuse one. ID and Of are arrays, and need none.

// UnmarshalYAML reads what [NullID.UnmarshalText] does, and refuses a map.
func (n *NullID) UnmarshalYAML(unmarshal func(any) error) error { return readYAML(n, unmarshal) }

// UnmarshalYAML reads what [ID.UnmarshalText] does, and refuses a map.
func (b *Binary) UnmarshalYAML(unmarshal func(any) error) error { return readYAML(b, unmarshal) }

func readYAML(into encoding.TextUnmarshaler, unmarshal func(any) error) error {
	var digits string
	if err := unmarshal(&digits); err != nil {
		return err
	}
	return into.UnmarshalText([]byte(digits))
}

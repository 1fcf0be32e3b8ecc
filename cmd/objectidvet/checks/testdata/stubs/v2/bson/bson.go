package bson

import "reflect"

type (
	ObjectID [12]byte
	M        map[string]any
	A        []any
	D        []E
	E        struct {
		Key   string
		Value any
	}

	Registry struct{}
	Type     byte
)

const (
	TypeEmbeddedDocument Type = 3
	TypeObjectID         Type = 7
)

func Unmarshal([]byte, any) error { return nil }

func (*Registry) RegisterTypeMapEntry(Type, reflect.Type) {}

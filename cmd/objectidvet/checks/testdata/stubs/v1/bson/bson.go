package bson

import "go.mongodb.org/mongo-driver/bson/primitive"

type (
	M = primitive.M
	A = primitive.A
	D = primitive.D
	E = primitive.E
)

func Unmarshal([]byte, any) error { return nil }

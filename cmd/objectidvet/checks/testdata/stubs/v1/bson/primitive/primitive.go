package primitive

type (
	ObjectID [12]byte
	M        map[string]any
	A        []any
	D        []E
	E        struct {
		Key   string
		Value any
	}
)

func (D) Map() M { return nil }

package hex24

var versions = []struct {
	name   string
	encode func(*[24]byte, *[12]byte)
	decode func(*[12]byte, string) bool
}{
	{"platform", Encode, Decode},
	{"plain", encodePlain, decodePlain},
}

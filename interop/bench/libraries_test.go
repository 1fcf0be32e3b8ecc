package bench

import (
	"bytes"
	"database/sql"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"testing"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid/adapters/mongocodec"
)

// raceThroughLibraries races each kind of ID in each way. The row's name is the way's,
// and then the kind's.
func raceThroughLibraries(b *testing.B) {
	for _, w := range ways {
		for _, k := range kinds[:w.kinds] {
			for _, lib := range append([]string{"ours"}, w.peers...) {
				enter(b, w.name+k.suffix, lib, func(b *testing.B) { w.time(b, k.types[lib]) })
			}
		}
	}
}

// kinds are our types, each beside what a user of a peer would write. For an optional ID,
// that is a pointer.
var kinds = []struct {
	suffix string
	types  map[string]idType
}{
	{"", beside(required(ids), required(xids), required(driverIDs))},
	{"/NullID", beside(optional(nullIDs), xidPointers, driverPointers)},
	{"/Of", beside(required(typedIDs), required(xids), required(driverIDs))},
	{"/NullOf", beside(optional(nullOfs), xidPointers, driverPointers)},
	{"/Binary", beside(required(binaries), required(xids), required(driverIDs))},
}

var xidPointers, driverPointers = optional(each(xids, pointer)), optional(each(driverIDs, pointer))

func beside(ours, xid, driver idType) map[string]idType {
	return map[string]idType{"ours": ours, "xid": xid, "driver": driver}
}

// How many of the kinds a way takes, from the first on.
const idOnly, idAndNullID, everyKind = 1, 2, 5

// xid is no ObjectId in BSON, and the driver's type cannot be stored in SQL.
var both, xidOnly, driverOnly = []string{"xid", "driver"}, []string{"xid"}, []string{"driver"}

// ways are how programs reach an ID's methods.
var ways = []struct {
	name  string
	kinds int
	peers []string
	time  func(*testing.B, idType)
}{
	{"Sprint", everyKind, both, printing(func(id any) { sinkString = fmt.Sprint(id) })},
	{"Sprintf", idOnly, both, printing(func(id any) { sinkString = fmt.Sprintf("/users/%s", id) })},
	{"SprintfQuoted", idAndNullID, both, printing(func(id any) { sinkString = fmt.Sprintf("%q", id) })},
	{"SprintfPadded", idAndNullID, both, printing(func(id any) { sinkString = fmt.Sprintf("%-30v", id) })},
	{"Sprint1000", idAndNullID, both, encoding(thousand, sprintList)},
	{"SlogText", everyKind, both, logging(slog.NewTextHandler(io.Discard, nil))},
	{"SlogJSON", everyKind, both, logging(slog.NewJSONHandler(io.Discard, nil))},
	{"JSONEncode", everyKind, both, encoding(five, json.Marshal)},
	{"JSONDecode", everyKind, both, decoding(five, json.Marshal, json.Unmarshal)},
	{"JSONEncode1000", idAndNullID, both, encoding(thousand, json.Marshal)},
	{"JSONDecode1000", idAndNullID, both, decoding(thousand, json.Marshal, json.Unmarshal)},
	{"JSONEncodeKeys", idOnly, both, encoding(keys, json.Marshal)},
	{"JSONDecodeKeys", idOnly, both, decoding(keys, json.Marshal, json.Unmarshal)},
	{"XMLEncode", idAndNullID, both, encoding(five, marshalXML)},
	{"XMLDecode", idAndNullID, both, decoding(five, marshalXML, unmarshalXML)},
	{"GobEncode1000", idAndNullID, both, encoding(thousand, marshalGob)},
	{"GobDecode1000", idAndNullID, both, decoding(thousand, marshalGob, unmarshalGob)},
	{"BSONEncode", everyKind, driverOnly, encoding(five, bson.Marshal)},
	{"BSONDecode", everyKind, driverOnly, decoding(five, bson.Marshal, bson.Unmarshal)},
	{"CodecEncode", everyKind, driverOnly, encoding(five, marshalWithCodec)},
	{"CodecDecode", everyKind, driverOnly, decoding(five, bson.Marshal, unmarshalWithCodec)},
	{"CodecEncode1000", idAndNullID, driverOnly, encoding(thousand, marshalWithCodec)},
	{"CodecDecode1000", idAndNullID, driverOnly, decoding(thousand, bson.Marshal, unmarshalWithCodec)},
	{"SQLQuery", everyKind, xidOnly, querying(1)},
	{"SQLQuery1000", everyKind, xidOnly, querying(1000)},
}

// An idType gives the inputs in one type, alone or in a larger value.
type idType struct {
	one    func(i int) any
	shapes map[shape]func(i int) any // each returns a pointer
}

type shape int

const (
	five     shape = iota // a document with five IDs
	thousand              // a document with a list of 1,000
	keys                  // a map with 100 IDs as its keys
)

// samples is how many values of each shape a benchmark cycles through.
var samples = map[shape]int{five: 256, thousand: 4, keys: 16}

type (
	document[T any] struct {
		ID     T `json:"_id" bson:"_id"`
		Owner  T
		Parent *T
		Tags   []T
	}
	optionals[T any] struct{ A, B, C, D, E T }
	list[T any]      struct{ IDs []T }
)

func required[T comparable](values *[inputs]T) idType {
	return idType{func(i int) any { return values[i] }, map[shape]func(int) any{
		five: func(i int) any {
			v := values[5*i:]
			return &document[T]{v[0], v[1], &v[2], v[3:5]}
		},
		thousand: func(i int) any { return &list[T]{values[1000*i:][:1000]} },
		keys: func(i int) any {
			counts := map[T]int{}
			for n, id := range values[100*i:][:100] {
				counts[id] = n
			}
			return &counts
		},
	}}
}

func optional[T comparable](values *[inputs]T) idType {
	t := required(values)
	t.shapes[five] = func(i int) any {
		v := values[5*i:]
		return &optionals[T]{v[0], v[1], v[2], v[3], v[4]}
	}
	return t
}

func (t idType) valuesOf(s shape) []any {
	values := make([]any, samples[s])
	for i := range values {
		values[i] = t.shapes[s](i)
	}
	return values
}

// printing includes the conversion to any, which allocates for all but a pointer.
func printing(show func(id any)) func(*testing.B, idType) {
	return func(b *testing.B, t idType) { loop(func(i int) { show(t.one(i)) })(b) }
}

func logging(handler slog.Handler) func(*testing.B, idType) {
	logger := slog.New(handler)
	return printing(func(id any) { logger.Info("served", "user", id) })
}

type (
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
)

func encoding(s shape, encode marshal) func(*testing.B, idType) {
	return func(b *testing.B, t idType) {
		values := t.valuesOf(s)
		loop(func(i int) {
			_, err := encode(values[i%len(values)])
			check(b, err)
		})(b)
	}
}

// decoding reuses its target, so that the peers' pointers need no new memory.
func decoding(s shape, encode marshal, decode unmarshal) func(*testing.B, idType) {
	return func(b *testing.B, t idType) {
		var encoded [][]byte
		values := t.valuesOf(s)
		for _, value := range values {
			data, err := encode(value)
			check(b, err)
			encoded = append(encoded, data)
		}
		target := reflect.New(reflect.TypeOf(values[0]).Elem()).Interface()
		check(b, decode(encoded[0], target))
		if !reflect.DeepEqual(values[0], target) {
			b.Fatalf("decoded %v, want %v", target, values[0])
		}
		loop(func(i int) { check(b, decode(encoded[i%len(encoded)], target)) })(b)
	}
}

// querying gives an ID to SQLite through database/sql, and scans it back from n rows.
func querying(n int) func(*testing.B, idType) {
	return func(b *testing.B, t idType) {
		db, err := sql.Open("sqlite", ":memory:")
		check(b, err)
		b.Cleanup(func() { check(b, db.Close()) })
		query, err := db.Prepare("WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM r LIMIT ?) SELECT ? FROM r")
		check(b, err)
		target := reflect.New(reflect.TypeOf(t.one(0))).Interface()
		loop(func(i int) {
			rows, err := query.Query(n, t.one(i))
			check(b, err)
			for rows.Next() {
				check(b, rows.Scan(target))
			}
			check(b, rows.Err())
		})(b)
	}
}

func sprintList(value any) ([]byte, error) { return fmt.Append(nil, value), nil }

// marshalXML names the element, since the name of a generic type is no XML name.
func marshalXML(value any) ([]byte, error) {
	var out bytes.Buffer
	err := xml.NewEncoder(&out).EncodeElement(value, xml.StartElement{Name: xml.Name{Local: "document"}})
	return out.Bytes(), err
}

// unmarshalXML clears its target, since package xml appends to a slice.
func unmarshalXML(data []byte, target any) error {
	reflect.ValueOf(target).Elem().SetZero()
	return xml.Unmarshal(data, target)
}

func marshalGob(value any) ([]byte, error) {
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(value)
	return out.Bytes(), err
}

func unmarshalGob(data []byte, target any) error {
	return gob.NewDecoder(bytes.NewReader(data)).Decode(target)
}

// registry has mongocodec's codecs for our types, and the driver's own for its type.
var registry = func() *bson.Registry {
	r := mongocodec.NewRegistry()
	mongocodec.Register[accountID](r)
	return r
}()

var marshalWithCodec = func() marshal {
	var out bytes.Buffer
	encoder := bson.NewEncoder(bson.NewDocumentWriter(&out))
	encoder.SetRegistry(registry)
	return func(value any) ([]byte, error) {
		out.Reset()
		err := encoder.Encode(value)
		return out.Bytes(), err
	}
}()

func unmarshalWithCodec(data []byte, target any) error {
	return bson.RawValue{Type: bson.TypeEmbeddedDocument, Value: data}.UnmarshalWithRegistry(registry, target)
}

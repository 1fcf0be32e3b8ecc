package objectid_test

import (
	"bytes"
	"database/sql/driver"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// These tests pin what users have stored. No expected value here may change.

func TestGoldenValues(t *testing.T) {
	for hex, raw := range map[string]string{knownHex: knownRaw, zeroHex: string(make([]byte, 12))} {
		id := objectid.ID([]byte(raw))

		text, err := id.MarshalText()
		require.NoError(t, err)
		assert.Equal(t, hex, string(text))
		assertDecodes(t, id, true, func(to *objectid.ID) error { return to.UnmarshalText([]byte(hex)) })

		binary, err := id.MarshalBinary()
		require.NoError(t, err)
		assert.Equal(t, raw, string(binary))
		assertDecodes(t, id, true, func(to *objectid.ID) error { return to.UnmarshalBinary([]byte(raw)) })

		typ, data, err := id.MarshalBSONValue()
		require.NoError(t, err)
		assert.Equal(t, bsonValue{0x07, raw}, bsonValue{typ, string(data)})
		assertDecodes(t, id, true, bsonValue{0x07, raw}.decode)

		for valuer, want := range map[driver.Valuer]driver.Value{id: hex, objectid.Binary{ID: id}: []byte(raw)} {
			got, err := valuer.Value()
			require.NoError(t, err)
			assert.Equal(t, want, got)
			assertDecodes(t, id, true, func(to *objectid.ID) error { return to.Scan(want) })
		}
	}
}

type record struct {
	ID      objectid.ID `xml:"id,attr"`
	Zero    objectid.ID
	Omitted objectid.ID `json:",omitzero" xml:"-"`
	Pointer *objectid.ID
	Binary  objectid.Binary
	Keys    map[objectid.ID]int `xml:"-"`
}

func goldenRecord() record {
	return record{ID: known, Pointer: &known, Binary: objectid.Binary{ID: known}, Keys: map[objectid.ID]int{known: 1}}
}

func TestGoldenJSON(t *testing.T) {
	stored := spell(`{"ID":"#","Zero":"` + zeroHex + `","Pointer":"#","Binary":"#","Keys":{"#":1}}`)
	assertStoredAs(t, stored, goldenRecord(), json.Marshal, json.Unmarshal)
}

func TestGoldenXML(t *testing.T) {
	want := goldenRecord()
	want.Keys = nil
	stored := spell(`<record id="#"><Zero>` + zeroHex + `</Zero><Pointer>#</Pointer><Binary>#</Binary></record>`)
	assertStoredAs(t, stored, want, xml.Marshal, xml.Unmarshal)
}

func assertStoredAs[T any](t *testing.T, stored string, want T, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) {
	written, err := marshal(want)
	require.NoError(t, err)
	assert.Equal(t, stored, string(written))

	var got T
	require.NoError(t, unmarshal([]byte(stored), &got))
	assert.Equal(t, want, got)
}

const goldenGob = "" +
	"U\x7f\x03\x01\x01\x06record\x01\xff\x80\x00\x01\x06\x01\x02ID\x01\xff\x82\x00\x01\x04Zero" +
	"\x01\xff\x82\x00\x01\x07Omitted\x01\xff\x82\x00\x01\x07Pointer\x01\xff\x82\x00\x01\x06" +
	"Binary\x01\xff\x84\x00\x01\x04Keys\x01\xff\x86\x00\x00\x00\x0e\xff\x81\x06\x01\x01\x02ID\x01" +
	"\xff\x82\x00\x00\x00\x12\xff\x83\x06\x01\x01\x06Binary\x01\xff\x84\x00\x00\x00\x24\xff\x85\x04\x01\x01\x13m" +
	"ap[objectid\x2eID]int\x01\xff\x86\x00\x01\xff\x82\x01\x04\x00\x00\x3d\xff\x80" +
	"\x01\x0cNq\x00\x9c\xe0\x39Z\x17\x2f\x00\x00\x01\x03\x0cNq\x00\x9c\xe0\x39Z\x17\x2f\x00\x00\x01\x01\x0cNq" +
	"\x00\x9c\xe0\x39Z\x17\x2f\x00\x00\x01\x01\x01\x0cNq\x00\x9c\xe0\x39Z\x17\x2f\x00\x00\x01\x02\x00"

// A gob stream numbers its types by the history of the process, so the test reads
// the stored stream and looks for the IDs in a new one.
func TestGoldenGob(t *testing.T) {
	var written bytes.Buffer
	require.NoError(t, gob.NewEncoder(&written).Encode(goldenRecord()))
	assert.Equal(t, 4, strings.Count(written.String(), "\x0c"+knownRaw))

	for _, stream := range []string{goldenGob, written.String()} {
		var got record
		require.NoError(t, gob.NewDecoder(strings.NewReader(stream)).Decode(&got))
		assert.Equal(t, goldenRecord(), got)
	}
}

type typedRecord struct {
	XMLName xml.Name            `json:"-" xml:"record"`
	ID      objectid.Of[record] `xml:"id,attr"`
	Zero    objectid.Of[record]
	Omitted objectid.Of[record] `json:",omitzero" xml:"-"`
	Pointer *objectid.Of[record]
	Binary  objectid.Binary
	Keys    map[objectid.Of[record]]int `xml:"-"`
}

func TestTypedIDsAreStoredAsIDsAre(t *testing.T) {
	id := objectid.Of[record](known)
	typed := typedRecord{ID: id, Pointer: &id, Binary: objectid.Binary{ID: known}, Keys: map[objectid.Of[record]]int{id: 1}}
	for _, marshal := range []func(any) ([]byte, error){json.Marshal, xml.Marshal} {
		want, err := marshal(goldenRecord())
		require.NoError(t, err)
		got, err := marshal(typed)
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got))
	}

	var fromOldGob typedRecord
	require.NoError(t, gob.NewDecoder(strings.NewReader(goldenGob)).Decode(&fromOldGob))
	assert.Equal(t, typed, fromOldGob)

	var written bytes.Buffer
	var plain record
	require.NoError(t, gob.NewEncoder(&written).Encode(typed))
	require.NoError(t, gob.NewDecoder(&written).Decode(&plain))
	assert.Equal(t, goldenRecord(), plain)
}

func TestGoldenNullID(t *testing.T) {
	type forms struct {
		text, binary, json string
		sql                driver.Value
		bson               bsonValue
	}
	null := forms{"", "", "null", nil, bsonValue{0x0a, ""}}
	for n, want := range map[objectid.NullID]forms{
		{ID: known, Valid: true}: {knownHex, knownRaw, spell(`"#"`), knownHex, bsonValue{0x07, knownRaw}},
		{}:                       null,
		{ID: known}:              null, //objectidvet:ignore an ID that is not Valid
	} {
		text, textErr := n.MarshalText()
		binary, binaryErr := n.MarshalBinary()
		inJSON, jsonErr := json.Marshal(n)
		value, sqlErr := n.Value()
		typ, data, bsonErr := n.MarshalBSONValue()
		require.NoError(t, errors.Join(textErr, binaryErr, jsonErr, sqlErr, bsonErr))
		assert.Equal(t, want, forms{string(text), string(binary), string(inJSON), value, bsonValue{typ, string(data)}})
	}
}

type optionals[T any] struct {
	XMLName            xml.Name `json:"-" xml:"optionals"`
	Valid, Null, Zeros T
	List               []T
}

const goldenNullGob = "" +
	"@\x7f\x03\x01\x01\toptionals\x01\xff\x80\x00\x01\x04\x01\x05Valid\x01\xff\x82\x00\x01\x04Null\x01\xff\x82\x00\x01\x05Zeros" +
	"\x01\xff\x82\x00\x01\x04List\x01\xff\x84\x00\x00\x00\x12\xff\x81\x06\x01\x01\x06NullID\x01\xff\x82\x00\x00\x00\x0e\xff\x85" +
	"\x06\x01\x01\x02ID\x01\xff\x86\x00\x00\x00 \xff\x83\x02\x01\x01\x11[]objectid.NullID\x01\xff\x84\x00\x01\xff\x82\x00\x00" +
	"/\xff\x80\x01\fNq\x00\x9c\xe09Z\x17/\x00\x00\x01\x02\f\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
	"\x01\x02\x00\fNq\x00\x9c\xe09Z\x17/\x00\x00\x01\x00"

func checkGoldenOptionals[T any](t *testing.T, valid, zeros T) {
	want := optionals[T]{Valid: valid, Zeros: zeros, List: []T{*new(T), valid}}
	var written bytes.Buffer
	require.NoError(t, gob.NewEncoder(&written).Encode(want))
	assert.Contains(t, written.String(), "\x02\x00\x0c"+knownRaw+"\x00", "the list")
	for _, stream := range []string{goldenNullGob, written.String()} {
		var got optionals[T]
		require.NoError(t, gob.NewDecoder(strings.NewReader(stream)).Decode(&got))
		assert.Equal(t, want, got)
	}

	assertStoredAs(t, spell(`{"Valid":"#","Null":null,"Zeros":"`+zeroHex+`","List":[null,"#"]}`), want, json.Marshal, json.Unmarshal)
	want.XMLName.Local = "optionals"
	assertStoredAs(t, spell(`<optionals><Valid>#</Valid><Null></Null><Zeros>`+zeroHex+`</Zeros><List></List><List>#</List></optionals>`),
		want, xml.Marshal, xml.Unmarshal)
}

func TestGoldenOptionalIDsInDocuments(t *testing.T) {
	checkGoldenOptionals(t, known.OrNull(), objectid.NullID{Valid: true})
	checkGoldenOptionals(t, userID(known).OrNull(), nullUserID{Valid: true})
}

package bench

import (
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/rs/xid"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
)

type accountID = objectid.Of[account]

// The same IDs, in each type.
var (
	ids       = (*[inputs]objectid.ID)(daysIDs(inputs))
	typedIDs  = each(ids, as[accountID])
	nullIDs   = each(ids, objectid.ID.OrNull)
	nullOfs   = each(typedIDs, accountID.OrNull)
	binaries  = each(ids, func(id objectid.ID) objectid.Binary { return objectid.Binary{ID: id} })
	xids      = each(ids, as[xid.ID])
	driverIDs = each(ids, as[bson.ObjectID])
	mgoIDs    = each(ids, func(id objectid.ID) mgo.ObjectId { return mgo.ObjectId(id[:]) })
	times     = each(ids, objectid.ID.Timestamp)
	raws      = each(ids, func(id objectid.ID) []byte { return id[:] })
)

// Their text. xid's is base 32, and has 20 characters.
var (
	hexes, base32s          = each(ids, objectid.ID.Hex), each(xids, xid.ID.String)
	hexBytes, base32Bytes   = each(hexes, bytesOf), each(base32s, bytesOf)
	hexValues, base32Values = each(hexes, boxed), each(base32s, boxed)
	hexBlobs, base32Blobs   = each(hexBytes, boxed), each(base32Bytes, boxed)
	hexJSON, base32JSON     = inForm(`"#"`, hexes), inForm(`"#"`, base32s)
	oids, spacedOIDs        = inForm(`{"$oid":"#"}`, hexes), inForm("{\n  \"$oid\": \"#\"\n}", hexes)
	shellForms              = each(hexes, func(s string) string { return `ObjectId("` + s + `")` })
	rawBlobs                = each(raws, boxed)
	jsonNull                = []byte("null")
	sqlNull                 any
)

// Input that is no ID.
var (
	badHexes, badBase32s      = each(hexes, oneBadDigit), each(base32s, oneBadDigit)
	badHexJSON, badBase32JSON = inForm(`"#"`, badHexes), inForm(`"#"`, badBase32s)
	shorts                    = each(ids, func(id objectid.ID) string { return id.Hex()[:id[11]%20] })
	shortRaws                 = each(ids, func(id objectid.ID) []byte { return id[:id[11]%12] })
	shortBlobs                = each(shortRaws, boxed)
	sha256s                   = each(ids, func(id objectid.ID) string { return fmt.Sprintf("%x", sha256.Sum256(id[:])) })
	kilobyte                  = strings.Repeat(sha256s[0], 16)
	jsonNumber                = []byte("1234567")
)

// oneBadDigit spoils s at a place that varies with s.
func oneBadDigit(s string) string {
	at := int(crc32.ChecksumIEEE([]byte(s)) % uint32(len(s)))
	return s[:at] + "x" + s[at+1:]
}

// as converts an ID to another type.
func as[T ~[12]byte](id objectid.ID) T { return T(id) }

func pointer[T any](value T) *T { return &value }

func bytesOf(s string) []byte { return []byte(s) }

// boxed returns a value as a database's driver hands it over.
func boxed[T any](value T) any { return value }

// inForm returns each text in the place of the # in form.
func inForm(form string, texts *[inputs]string) *[inputs][]byte {
	return each(texts, func(s string) []byte { return []byte(strings.Replace(form, "#", s, 1)) })
}

package bench

import (
	"testing"
	"time"

	"github.com/rs/xid"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
)

// BenchmarkRace times direct calls, and then calls through other libraries.
func BenchmarkRace(b *testing.B) {
	for _, table := range [][]row{making, reading, refusing, writing, fields} {
		for _, r := range table {
			enter(b, r.name, "ours", loop(r.ours))
			enter(b, r.name, "xid", loop(r.xid))
			enter(b, r.name, "driver", loop(r.driver))
			enter(b, r.name, "mgo", loop(r.mgo))
		}
	}
	raceThroughLibraries(b)
}

// A row is a call of ours, and its nearest equal in each peer that has one. Each function
// takes the index of an input. Every figure includes the call of that function, which the
// row Empty times alone.
type row struct {
	name                   string
	ours, xid, driver, mgo func(i int)
}

// Receivers for the calls that decode.
var (
	ourID    objectid.ID
	ourOf    accountID
	ourNull  objectid.NullID
	theirXID xid.ID
	driverID bson.ObjectID
)

var (
	batch = make([]objectid.ID, 1000)
	room  = make([]byte, 24)
)

// New itself has more peers: see BenchmarkNew.
var making = []row{
	{name: "Empty", ours: func(int) {}},
	{name: "NewOf", ours: func(int) { sinkID = objectid.NewOf[account]() }, xid: newXID, driver: newDriverID},
	{name: "NewAt", ours: func(i int) { sinkID, sinkErr = objectid.NewAt(times[i]) },
		xid: func(i int) { sinkID = xid.NewWithTime(times[i]) }, driver: func(i int) { sinkID = bson.NewObjectIDFromTimestamp(times[i]) }},
	{name: "Fill10", ours: func(int) { objectid.Fill(batch[:10]) },
		xid: func(int) { fillWith(batch[:10], xid.New) }, driver: func(int) { fillWith(batch[:10], bson.NewObjectID) }},
	{name: "Fill1000", ours: func(int) { objectid.Fill(batch) },
		xid: func(int) { fillWith(batch, xid.New) }, driver: func(int) { fillWith(batch, bson.NewObjectID) }},
	{name: "MinAt", ours: func(i int) { sinkID = objectid.MinAt(times[i]) }, driver: driverIDAt, mgo: mgoIDAt},
	{name: "MaxAt", ours: func(i int) { sinkID = objectid.MaxAt(times[i]) }, driver: driverIDAt, mgo: mgoIDAt},
	{name: "FromParts", ours: func(i int) { sinkID, sinkErr = objectid.FromParts(times[i], [3]byte{1, 2, 3}, 4, uint32(i)) }, driver: driverIDAt},
	{name: "FromBytes", ours: func(i int) { sinkID, sinkErr = objectid.FromBytes(raws[i]) }, xid: xidFromBytes},
	{name: "NewGenerator", ours: func(int) { sinkValue, sinkErr = objectid.NewGenerator(objectid.WithClock(time.Now)) }},
	{name: "HashHostname", ours: func(i int) { sinkMachine, sinkErr = objectid.HashHostname(hexes[i]) }},
}

var reading = []row{
	{name: "Parse", ours: func(i int) { sinkID, sinkErr = objectid.Parse(hexes[i]) }, xid: parseXID, driver: parseDriverID,
		mgo: func(i int) { sinkString = string(mgo.ObjectIdHex(hexes[i])) }},
	{name: "ParseOf", ours: func(i int) { sinkID, sinkErr = objectid.ParseOf[account](hexes[i]) }, xid: parseXID, driver: parseDriverID},
	{name: "MustParse", ours: func(i int) { sinkID = objectid.MustParse(hexes[i]) }, xid: parseXID, driver: parseDriverID},
	{name: "ParseAny", ours: func(i int) { sinkID, sinkErr = objectid.ParseAny(hexes[i]) }, xid: parseXID, driver: parseDriverID},
	{name: "ParseAnyWrapped", ours: func(i int) { sinkID, sinkErr = objectid.ParseAny(shellForms[i]) }},
	{name: "IsValid", ours: func(i int) { sinkBool = objectid.IsValid(hexes[i]) }, xid: parseXID, driver: parseDriverID},
	{name: "UnmarshalText", ours: func(i int) { sinkErr = ourID.UnmarshalText(hexBytes[i]) }, xid: xidText, driver: driverText},
	{name: "UnmarshalText/Of", ours: func(i int) { sinkErr = ourOf.UnmarshalText(hexBytes[i]) }, xid: xidText, driver: driverText},
	{name: "UnmarshalText/NullID", ours: func(i int) { sinkErr = ourNull.UnmarshalText(hexBytes[i]) }, xid: xidText, driver: driverText},
	{name: "UnmarshalParam", ours: func(i int) { sinkErr = ourID.UnmarshalParam(hexes[i]) }, xid: xidText, driver: driverText},
	{name: "UnmarshalFlag", ours: func(i int) { sinkErr = ourID.UnmarshalFlag(hexes[i]) }, xid: xidText, driver: driverText},
	{name: "Bind/NullID", ours: func(i int) { sinkErr = ourNull.Bind(hexes[i]) }, xid: xidText, driver: driverText},
	{name: "ScanRedis", ours: func(i int) { sinkErr = ourID.ScanRedis(hexes[i]) }, xid: xidText, driver: driverText},
	{name: "UnmarshalBinary", ours: func(i int) { sinkErr = ourID.UnmarshalBinary(raws[i]) }, xid: xidFromBytes},
	{name: "UnmarshalBSONValue", ours: func(i int) { sinkErr = ourID.UnmarshalBSONValue(byte(bson.TypeObjectID), raws[i]) },
		driver: func(i int) { driverID, sinkBool = bson.RawValue{Type: bson.TypeObjectID, Value: raws[i]}.ObjectIDOK() }},
	{name: "UnmarshalJSON", ours: func(i int) { sinkErr = ourID.UnmarshalJSON(hexJSON[i]) }, xid: xidJSON, driver: driverJSON},
	{name: "UnmarshalJSON/NullID", ours: func(i int) { sinkErr = ourNull.UnmarshalJSON(hexJSON[i]) }, xid: xidJSON, driver: driverJSON},
	{name: "UnmarshalJSONNull/NullID", ours: func(int) { sinkErr = ourNull.UnmarshalJSON(jsonNull) },
		xid: func(int) { sinkErr = theirXID.UnmarshalJSON(jsonNull) }, driver: func(int) { sinkErr = driverID.UnmarshalJSON(jsonNull) }},
	{name: "UnmarshalJSONOID", ours: func(i int) { sinkErr = ourID.UnmarshalJSON(oids[i]) },
		driver: func(i int) { sinkErr = driverID.UnmarshalJSON(oids[i]) }},
	{name: "UnmarshalJSONSpacedOID", ours: func(i int) { sinkErr = ourID.UnmarshalJSON(spacedOIDs[i]) },
		driver: func(i int) { sinkErr = driverID.UnmarshalJSON(spacedOIDs[i]) }},
	{name: "Scan", ours: func(i int) { sinkErr = ourID.Scan(hexValues[i]) }, xid: scanXID},
	{name: "Scan/NullID", ours: func(i int) { sinkErr = ourNull.Scan(hexValues[i]) }, xid: scanXID},
	{name: "ScanBytes", ours: func(i int) { sinkErr = ourID.Scan(hexBlobs[i]) }, xid: scanXIDBytes},
	{name: "ScanRaw", ours: func(i int) { sinkErr = ourID.Scan(rawBlobs[i]) }, xid: scanXIDBytes},
	{name: "ScanNull/NullID", ours: func(int) { sinkErr = ourNull.Scan(sqlNull) }, xid: func(int) { sinkErr = theirXID.Scan(sqlNull) }},
}

// mgo panics on bad input.
var refusing = []row{
	{name: "ParseBadDigit", ours: func(i int) { sinkID, sinkErr = objectid.Parse(badHexes[i]) },
		xid: func(i int) { sinkID, sinkErr = xid.FromString(badBase32s[i]) }, driver: driverParses(badHexes)},
	{name: "ParseShort", ours: func(i int) { sinkID, sinkErr = objectid.Parse(shorts[i]) }, driver: driverParses(shorts)},
	{name: "ParseSHA256", ours: func(i int) { sinkID, sinkErr = objectid.Parse(sha256s[i]) }, driver: driverParses(sha256s)},
	{name: "ParseKilobyte", ours: func(int) { sinkID, sinkErr = objectid.Parse(kilobyte) },
		driver: func(int) { sinkID, sinkErr = bson.ObjectIDFromHex(kilobyte) }},
	{name: "ParseBadDigitMessage", ours: func(i int) { sinkString = message(objectid.Parse(badHexes[i])) },
		driver: func(i int) { sinkString = message(bson.ObjectIDFromHex(badHexes[i])) }},
	{name: "ParseSHA256Message", ours: func(i int) { sinkString = message(objectid.Parse(sha256s[i])) },
		driver: func(i int) { sinkString = message(bson.ObjectIDFromHex(sha256s[i])) }},
	{name: "ParseAnySHA256", ours: func(i int) { sinkID, sinkErr = objectid.ParseAny(sha256s[i]) }, driver: driverParses(sha256s)},
	{name: "IsValidBadDigit", ours: func(i int) { sinkBool = objectid.IsValid(badHexes[i]) }, driver: driverParses(badHexes)},
	{name: "IsValidShort", ours: func(i int) { sinkBool = objectid.IsValid(shorts[i]) }, driver: driverParses(shorts)},
	{name: "FromBytesShort", ours: func(i int) { sinkID, sinkErr = objectid.FromBytes(shortRaws[i]) },
		xid: func(i int) { sinkID, sinkErr = xid.FromBytes(shortRaws[i]) }},
	{name: "ScanShort", ours: func(i int) { sinkErr = ourID.Scan(shortBlobs[i]) }, xid: func(i int) { sinkErr = theirXID.Scan(shortBlobs[i]) }},
	{name: "UnmarshalJSONBadDigit", ours: func(i int) { sinkErr = ourID.UnmarshalJSON(badHexJSON[i]) },
		xid: func(i int) { sinkErr = theirXID.UnmarshalJSON(badBase32JSON[i]) }, driver: func(i int) { sinkErr = driverID.UnmarshalJSON(badHexJSON[i]) }},
	{name: "UnmarshalJSONNumber", ours: func(int) { sinkErr = ourID.UnmarshalJSON(jsonNumber) },
		xid: func(int) { sinkErr = theirXID.UnmarshalJSON(jsonNumber) }, driver: func(int) { sinkErr = driverID.UnmarshalJSON(jsonNumber) }},
}

var writing = []row{
	{name: "Hex", ours: func(i int) { sinkString = ids[i].Hex() }, xid: xidString, driver: driverHex, mgo: func(i int) { sinkString = mgoIDs[i].Hex() }},
	{name: "String/Of", ours: func(i int) { sinkString = typedIDs[i].String() }, xid: xidString, driver: driverHex},
	{name: "String/NullID", ours: func(i int) { sinkString = nullIDs[i].String() }, xid: xidString, driver: driverHex},
	{name: "AppendText", ours: func(i int) { sinkBytes, _ = ids[i].AppendText(room[:0]) }, xid: func(i int) { sinkBytes = xids[i].Encode(room) }},
	{name: "MarshalText", ours: func(i int) { sinkBytes, _ = ids[i].MarshalText() },
		xid: func(i int) { sinkBytes, _ = xids[i].MarshalText() }, driver: func(i int) { sinkBytes, _ = driverIDs[i].MarshalText() }},
	{name: "MarshalJSON/NullID", ours: func(i int) { sinkBytes, _ = nullIDs[i].MarshalJSON() },
		xid: func(i int) { sinkBytes, _ = xids[i].MarshalJSON() }, driver: func(i int) { sinkBytes, _ = driverIDs[i].MarshalJSON() }},
	{name: "AppendBinary", ours: func(i int) { sinkBytes, _ = ids[i].AppendBinary(room[:0]) },
		xid: func(i int) { sinkBytes = append(room[:0], xids[i].Bytes()...) }},
	{name: "MarshalBinary", ours: func(i int) { sinkBytes, _ = ids[i].MarshalBinary() }, xid: xidBytes},
	{name: "MarshalBSONValue", ours: func(i int) { _, sinkBytes, _ = ids[i].MarshalBSONValue() }, xid: xidBytes},
	{name: "Value", ours: func(i int) { sinkValue, _ = ids[i].Value() }, xid: xidValue},
	{name: "Value/NullID", ours: func(i int) { sinkValue, _ = nullIDs[i].Value() }, xid: xidValue},
	// This package imports the GORM plugin, which makes Value look at its callers.
	{name: "ValueWithGORM/Binary", ours: func(i int) { sinkValue, _ = binaries[i].Value() }, xid: xidValue},
}

var fields = []row{
	{name: "Timestamp", ours: func(i int) { sinkTime = ids[i].Timestamp() },
		xid: func(i int) { sinkTime = xids[i].Time() }, driver: func(i int) { sinkTime = driverIDs[i].Timestamp() }},
	{name: "Machine", ours: func(i int) { sinkMachine = ids[i].Machine() }, xid: func(i int) { sinkMachine = [3]byte(xids[i].Machine()) }},
	{name: "PID", ours: func(i int) { sinkInt = int(ids[i].PID()) }, xid: func(i int) { sinkInt = int(xids[i].Pid()) }},
	{name: "Counter", ours: func(i int) { sinkInt = int(ids[i].Counter()) }, xid: func(i int) { sinkInt = int(xids[i].Counter()) }},
	{name: "IsZero", ours: func(i int) { sinkBool = ids[i].IsZero() },
		xid: func(i int) { sinkBool = xids[i].IsZero() }, driver: func(i int) { sinkBool = driverIDs[i].IsZero() }},
	{name: "Compare", ours: func(i int) { sinkInt = ids[i].Compare(ids[i^1]) }, xid: compareXIDs},
	{name: "Compare/Of", ours: func(i int) { sinkInt = typedIDs[i].Compare(typedIDs[i^1]) }, xid: compareXIDs},
	{name: "Less", ours: func(i int) { sinkBool = ids[i].Less(ids[i^1]) }, xid: func(i int) { sinkBool = xids[i].Compare(xids[i^1]) < 0 }},
	{name: "Equal", ours: func(i int) { sinkBool = ids[i].Equal(ids[i^1]) }, xid: func(i int) { sinkBool = xids[i] == xids[i^1] }},
	{name: "Next", ours: func(i int) { sinkID = ids[i].Next() }},
	{name: "Prev", ours: func(i int) { sinkID = ids[i].Prev() }},
	{name: "OrNull", ours: func(i int) { ourNull = ids[i].OrNull() }},
	{name: "AsIDs", ours: func(i int) { sinkInt = len(objectid.AsIDs(typedIDs[:i])) }},
}

// The peers' calls that several rows share.

func newXID(int)          { sinkID = xid.New() }
func newDriverID(int)     { sinkID = bson.NewObjectID() }
func driverIDAt(i int)    { sinkID = bson.NewObjectIDFromTimestamp(times[i]) }
func mgoIDAt(i int)       { sinkString = string(mgo.NewObjectIdWithTime(times[i])) }
func xidFromBytes(i int)  { sinkID, sinkErr = xid.FromBytes(raws[i]) }
func parseXID(i int)      { sinkID, sinkErr = xid.FromString(base32s[i]) }
func parseDriverID(i int) { sinkID, sinkErr = bson.ObjectIDFromHex(hexes[i]) }
func xidText(i int)       { sinkErr = theirXID.UnmarshalText(base32Bytes[i]) }
func driverText(i int)    { sinkErr = driverID.UnmarshalText(hexBytes[i]) }
func xidJSON(i int)       { sinkErr = theirXID.UnmarshalJSON(base32JSON[i]) }
func driverJSON(i int)    { sinkErr = driverID.UnmarshalJSON(hexJSON[i]) }
func scanXID(i int)       { sinkErr = theirXID.Scan(base32Values[i]) }
func scanXIDBytes(i int)  { sinkErr = theirXID.Scan(base32Blobs[i]) }
func xidString(i int)     { sinkString = xids[i].String() }
func driverHex(i int)     { sinkString = driverIDs[i].Hex() }
func xidBytes(i int)      { sinkBytes = xids[i].Bytes() }
func xidValue(i int)      { sinkValue, _ = xids[i].Value() }
func compareXIDs(i int)   { sinkInt = xids[i].Compare(xids[i^1]) }

func driverParses(texts *[inputs]string) func(int) {
	return func(i int) { sinkID, sinkErr = bson.ObjectIDFromHex(texts[i]) }
}

func message[T ~[12]byte](_ T, err error) string { return err.Error() }

func fillWith[T ~[12]byte](dst []objectid.ID, newID func() T) {
	for i := range dst {
		dst[i] = objectid.ID(newID())
	}
}

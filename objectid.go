// Package objectid makes and parses MongoDB-style ObjectIds.
//
// An [ID] is 12 bytes, written as 24 hex digits:
//
//	4e71009c  e0395a   172f  000001
//	seconds   machine  PID   counter
//
// The machine and PID fields keep processes apart, and are together called the identity.
//
// Call [New] before an insert. It needs no set-up, and is safe for concurrent use. Each
// ID sorts above the ones that the process made before it, unless the clock steps back by
// over a minute.
//
//	id := objectid.New()
//	fmt.Println(id.Hex(), id.Timestamp())
//
// [Parse] reads the digits back. Bad input gives an error that wraps [ErrInvalid].
//
//	id, err := objectid.Parse("4e71009ce0395a172f000001")
//
// [Fill] makes a whole batch, much faster than a loop does.
//
//	ids := make([]objectid.ID, 1000)
//	objectid.Fill(ids)
//
// An ID starts with its time, so a range of IDs is a range of time. [MinAt] gives the bounds.
//
//	rows, err := db.Query("SELECT name FROM users WHERE id >= $1", objectid.MinAt(yesterday))
//
// A [Generator] makes IDs with a clock or an identity that you choose. Most programs
// need none.
//
//	g, err := objectid.NewGenerator(objectid.WithClock(now))
//	id := g.New()
//
// # Types and encodings
//
// [Of] is the ID of one kind of thing, such as a user. [NullID] and [NullOf] are optional
// IDs, and [Binary] is for binary columns.
//
// They work as they are in JSON, XML, YAML, gob, SQL and version 2 of MongoDB's Go driver.
// A failed decode leaves its receiver unchanged. Other libraries are listed at
// https://github.com/objectid/objectid/blob/main/docs/stacks.md.
//
// # Limits
//
// Only the identity keeps one process's IDs apart from another's, so keep a unique index.
// The identity is often random: do not use it to trace an ID. The chance of a duplicate is at
// https://github.com/objectid/objectid/blob/main/docs/design.md#identity.
//
// An ID's timestamp has whole seconds, so IDs that two processes make in one second are in
// no useful order.
//
// IDs are guessable and reveal when they were made. Never use one as a secret.
package objectid

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"
)

// ID is an ObjectId, with big-endian fields. IDs compare with == and serve as map keys.
// They convert for free to and from the MongoDB driver's bson.ObjectID and xid.ID.
//
// The zero value stands for no ID, but it is still stored, as 24 zeros or 12 zero
// bytes. To store NULL, use [NullID].
type ID [12]byte

const (
	rawLen = len(ID{})
	hexLen = 2 * rawLen

	lastSecond  = math.MaxUint32 // 2106-02-07T06:28:15Z
	pidBits     = 16
	counterBits = 24
	maxCounter  = 1<<counterBits - 1
)

// FromBytes returns the ID held in b, which must be 12 bytes long.
func FromBytes(b []byte) (ID, error) {
	if len(b) != rawLen {
		return ID{}, refuse(b, notRaw)
	}
	return ID(b), nil
}

// FromParts returns the ID with the given fields, dropping any fraction of a
// second. It fails if counter needs over 24 bits, and with [ErrTimeRange] if an
// ID cannot hold t.
func FromParts(t time.Time, machine [3]byte, pid uint16, counter uint32) (ID, error) {
	second, err := exactSecond(t)
	if err != nil {
		return ID{}, err
	}
	if counter > maxCounter {
		return ID{}, fmt.Errorf("%w: counter %d needs more than %d bits", ErrInvalid, counter, counterBits)
	}
	return join(second, identityOf(machine, pid).suffix()|uint64(counter)), nil
}

// Timestamp returns the second in which id was made, in UTC.
func (id ID) Timestamp() time.Time { return time.Unix(int64(id.hi()>>32), 0).UTC() }

// Machine returns the machine field. In an ordinary process on Linux, macOS or FreeBSD, it
// is a hash of facts about the host. Elsewhere it is random. It can change within one process.
func (id ID) Machine() [3]byte { return [3]byte(id[4:7]) }

// PID returns the process field. By default, [New] puts the low 16 bits of the process ID
// there. It is random for a PID under 300, after [Reseed], and after the clock is set by
// 100 ms or more.
func (id ID) PID() uint16 { return uint16(id.hi())<<8 | uint16(id.lo()>>24) }

// Counter returns the 24-bit counter field.
func (id ID) Counter() uint32 { return id.lo() & maxCounter }

// IsZero reports whether id is the zero ID.
func (id ID) IsZero() bool { return id == ID{} }

// OrNull returns id as an optional ID, which is Valid unless id is zero.
func (id ID) OrNull() NullID { return NullID{id, !id.IsZero()} }

// The code works on an ID as two numbers: hi is the first 8 bytes and lo is the
// last 4. It builds an ID from a second and a suffix, which is all that follows:
//
//	| second   | suffix            |
//	  4e71009c   e0395a17 2f000001
//	| hi                 | lo      |
//
// The compiler copies an ID in the same pieces as hi and lo. With other pieces, a
// load would span two recent stores, which stalls the processor.

func (id *ID) hi() uint64 { return binary.BigEndian.Uint64(id[:8]) }
func (id *ID) lo() uint32 { return binary.BigEndian.Uint32(id[8:]) }

func (id *ID) set(hi uint64, lo uint32) {
	binary.BigEndian.PutUint64(id[:8], hi)
	binary.BigEndian.PutUint32(id[8:], lo)
}

// store sets id to the result of a decode, unless that failed.
func (id *ID) store(decoded ID, err error) error {
	if err == nil {
		*id = decoded
	}
	return err
}

func join(second uint32, suffix uint64) (id ID) {
	id.set(uint64(second)<<32|suffix>>32, uint32(suffix))
	return id
}

func clampSecond(unix int64) uint32 { return uint32(min(max(unix, 0), lastSecond)) }

func exactSecond(t time.Time) (uint32, error) {
	unix := t.Unix()
	if unix < 0 || unix > lastSecond {
		return 0, fmt.Errorf("%w: %s", ErrTimeRange, t.UTC().Format(time.RFC3339))
	}
	return uint32(unix), nil
}

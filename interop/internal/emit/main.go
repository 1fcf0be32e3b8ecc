//go:build unix

// Command emit writes raw IDs from one library, for tests that need many processes.
//
//	emit LIBRARY COUNT LIVES
//
// It first waits for the end of its input, so that processes can start together.
// While it has lives left, it then replaces itself by exec.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/rs/xid"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
)

var makers = map[string]func() [12]byte{
	"objectid": func() [12]byte { return objectid.New() },
	"xid":      func() [12]byte { return xid.New() },
	"driver":   func() [12]byte { return bson.NewObjectID() },
	"mgo":      func() [12]byte { return [12]byte([]byte(mgo.NewObjectId())) },
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var library string
	var count, lives int
	if _, err := fmt.Sscan(strings.Join(os.Args[1:], " "), &library, &count, &lives); err != nil {
		return err
	}
	if os.Getenv("EMIT_AS_PID_1") != "" && os.Getpid() != 1 {
		return fmt.Errorf("running as PID %d, want 1", os.Getpid())
	}
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		return err
	}
	newID, out := makers[library], make([]byte, 0, 12*count)
	for range count {
		id := newID()
		out = append(out, id[:]...)
	}
	if _, err := os.Stdout.Write(out); err != nil || lives == 1 {
		return err
	}
	os.Args[3] = strconv.Itoa(lives - 1)
	return syscall.Exec(os.Args[0], os.Args, os.Environ())
}

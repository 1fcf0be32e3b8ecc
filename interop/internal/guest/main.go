//go:build linux

// Command guest is all that runs in the virtual machine of the tests of clones. As init,
// it prints "ready" ten times a second, and obeys one line from the console at a time:
//
//	set DURATION   move the clock
//	wait DURATION  let time pass
//	reseed         make the running program call Reseed, and ask it
//	running        ask a program that made IDs before "ready"
//	idle           ask a program that started before "ready", and has made none
//	start          start a program, and ask it
//
// A program answers with "ids", its PID and four IDs. They are from New and NewAt, and from
// the driver's equals of those.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
)

func main() {
	switch {
	case len(os.Args) > 1:
		answer()
	case os.Getpid() == 1 && os.Getenv("OBJECTID_GUEST") != "": // from the kernel's command line
		obey()
	default:
		log.Fatal("guest sets the clock, so it runs only as the init of the tests' virtual machine")
	}
}

func answer() {
	fmt.Println("started")
	for questions := bufio.NewScanner(os.Stdin); questions.Scan(); {
		if questions.Text() == "reseed" {
			objectid.Reseed()
		}
		past := time.Unix(1e9, 0)
		backdated, err := objectid.NewAt(past)
		check(err)
		fmt.Println("ids", os.Getpid(), objectid.New(), backdated, bson.NewObjectID().Hex(), bson.NewObjectIDFromTimestamp(past).Hex())
	}
}

func obey() {
	check(errors.Join(
		os.Mkdir("/proc", 0o755),
		syscall.Mount("proc", "/proc", "proc", 0, ""),
		os.WriteFile("/proc/sys/kernel/ns_last_pid", []byte("4000"), 0), // a PID under 300 is not ordinary
	))
	running, idle := start(), start()
	running("")
	start()("")
	go func() {
		for range time.Tick(100 * time.Millisecond) {
			fmt.Println("\nready")
		}
	}()

	for commands := bufio.NewScanner(os.Stdin); commands.Scan(); {
		switch command, argument, _ := strings.Cut(commands.Text(), " "); command {
		case "set":
			now := syscall.NsecToTimeval(time.Now().Add(duration(argument)).UnixNano())
			check(syscall.Settimeofday(&now))
		case "wait":
			time.Sleep(duration(argument))
		case "running", "reseed":
			running(command)
		case "idle":
			idle("")
		case "start":
			start()("")
		}
	}
}

func duration(s string) time.Duration {
	d, err := time.ParseDuration(s)
	check(err)
	return d
}

// start starts a program, and returns a function that prints its answer to a question.
func start() (ask func(question string)) {
	cmd := exec.Command("/init", "answer")
	cmd.Stderr = os.Stderr
	questions, err := cmd.StdinPipe()
	check(err)
	out, err := cmd.StdoutPipe()
	check(err)
	check(cmd.Start())
	answers := bufio.NewScanner(out)
	answers.Scan() // "started"
	return func(question string) {
		_, err := io.WriteString(questions, question+"\n")
		check(err)
		answers.Scan()
		fmt.Println("\n" + answers.Text())
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

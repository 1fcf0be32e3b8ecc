//go:build linux

// Command guest is all that runs in the virtual machine of the tests of clones. As init,
// it prints "ready" ten times a second, and obeys one line from the console at a time:
//
//	set DURATION   move the clock
//	running        ask a program that made IDs before "ready"
//	idle           ask a program that started before "ready", and has made none
//	start          start a program, and ask it
//
// A program answers with "ids", its PID, an ID of ours and one of the driver's.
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
		fmt.Println("ids", os.Getpid(), objectid.New(), bson.NewObjectID().Hex())
	}
}

func obey() {
	check(errors.Join(
		os.Mkdir("/proc", 0o755),
		syscall.Mount("proc", "/proc", "proc", 0, ""),
		os.WriteFile("/proc/sys/kernel/ns_last_pid", []byte("4000"), 0), // a PID under 300 is not ordinary
	))
	running, idle := start(), start()
	running()
	start()()
	go func() {
		for range time.Tick(100 * time.Millisecond) {
			fmt.Println("\nready")
		}
	}()

	for commands := bufio.NewScanner(os.Stdin); commands.Scan(); {
		switch command, argument, _ := strings.Cut(commands.Text(), " "); command {
		case "set":
			step, err := time.ParseDuration(argument)
			check(err)
			now := syscall.NsecToTimeval(time.Now().Add(step).UnixNano())
			check(syscall.Settimeofday(&now))
		case "running":
			running()
		case "idle":
			idle()
		case "start":
			start()()
		}
	}
}

// start starts a program, and returns a function that prints its next answer.
func start() (ask func()) {
	cmd := exec.Command("/init", "answer")
	cmd.Stderr = os.Stderr
	questions, err := cmd.StdinPipe()
	check(err)
	out, err := cmd.StdoutPipe()
	check(err)
	check(cmd.Start())
	answers := bufio.NewScanner(out)
	answers.Scan() // "started"
	return func() {
		_, err := io.WriteString(questions, "\n")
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

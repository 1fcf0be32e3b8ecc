// Package stacks tries the library in the tools that Go services are built from. Some
// of its packages import generated code, so run it with the script in this folder.
package stacks

// Package interop tests objectid against real drivers and servers. It is a module
// of its own so that users download none of them. Run it with interop/run.
package interop

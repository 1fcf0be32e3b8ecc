package echo

type Context interface{ Get(string) any }

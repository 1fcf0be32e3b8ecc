package gin

type Context struct{}

func (*Context) Get(any) (any, bool) { return nil, false }
func (*Context) MustGet(any) any     { return nil }

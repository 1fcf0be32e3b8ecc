package nodriver

import "github.com/objectid/objectid"

func read(v any) objectid.ID { return v.(objectid.ID) }

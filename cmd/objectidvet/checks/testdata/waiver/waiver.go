package waiver

import (
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// Plain has a comment, and its waiver comes last.
//
//objectidvet:ignore it is never stored
type Plain objectid.ID

type Embeds struct { //objectidvet:ignore it is never stored
	objectid.ID
	Other objectid.ID `json:",omitempty"` //objectidvet:ignore	after a tab
}

func lines(result mongo.InsertOneResult, v any, err error) {
	//objectidvet:ignore one waiver serves every check
	_ = []any{result.InsertedID.(objectid.ID), objectid.NullID{ID: v.(objectid.ID)}, err == objectid.ErrInvalid}
	_ = v.(objectid.ID) // want `would be`

	_ = v.(objectid.ID) //objectidvet:ignore it covers this line alone
	_ = v.(objectid.ID) // want `would be`

	//objectidvet:ignore too far above

	_ = v.(objectid.ID) // want `would be`

	//objectidvet:ignore
	_ = v.(objectid.ID) // want `\(the waiver needs a reason\)$`

	// objectidvet:ignore with a space, this is no waiver
	_ = v.(objectid.ID) // want `would be`

	//objectidvet:ignored is another word
	_ = v.(objectid.ID) // want `would be`
}

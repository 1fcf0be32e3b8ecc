package waiver

import (
	"context"

	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// Plain has a comment, and its waiver comes last.
//
//objectidvet:ignore it is never stored
type Plain objectid.ID

type Embeds struct { //objectidvet:ignore it is never stored
	objectid.ID
	Other objectid.ID `json:",omitempty"`
}

type Fields struct {
	Waived objectid.ID `json:",omitempty"` //objectidvet:ignore	after a tab
	Next   objectid.ID `json:",omitempty"` // want `omitempty`
}

type (
	Waived objectid.ID //objectidvet:ignore it is never stored
	Next   objectid.ID // want `loses`
)

func lines(result mongo.InsertOneResult, v any, err error) {
	//objectidvet:ignore one waiver serves every check
	_ = []any{result.InsertedID.(objectid.ID), objectid.NullID{ID: v.(objectid.ID)}, err == objectid.ErrInvalid}
	_ = v.(objectid.ID) // want `panics`

	_ = v.(objectid.ID) //objectidvet:ignore it covers this statement alone
	_ = v.(objectid.ID) // want `panics`

	//objectidvet:ignore too far above

	_ = v.(objectid.ID) // want `panics`

	//objectidvet:ignore
	_ = v.(objectid.ID) // want `\(the waiver needs a reason\)$`

	// objectidvet:ignore with a space, this is no waiver
	_ = v.(objectid.ID) // want `panics`

	//objectidvet:ignored is another word
	_ = v.(objectid.ID) // want `panics`
}

// Without their waivers, -fix would rewrite these assertions.
func besideOtherComments(ctx context.Context, c *mongo.Collection) {
	one, _ := c.InsertOne(ctx, nil)
	_ = one.InsertedID.(objectid.ID) //nolint:forcetypeassert //objectidvet:ignore after a directive
	_ = one.InsertedID.(objectid.ID) // a note //objectidvet:ignore // after a note

	//nolint:forcetypeassert //objectidvet:ignore above, after a directive
	_ = one.InsertedID.(objectid.ID)

	//objectidvet:ignore above another comment
	//nolint:forcetypeassert
	_ = one.InsertedID.(objectid.ID)

	//nolint:forcetypeassert //objectidvet:ignore
	_ = one.InsertedID.(objectid.ID) // want `needs a reason`

	// _ = one.InsertedID.(objectid.ID) //objectidvet:ignore of disabled code
	_ = one.InsertedID.(objectid.NullID) // want `panics`
}

func wholeStatements(ctx context.Context, c *mongo.Collection, v any, use func(...any)) {
	one, _ := c.InsertOne(ctx, nil)

	//objectidvet:ignore above
	use(
		one.InsertedID.(objectid.ID),
	)
	use( //objectidvet:ignore on the first line
		one.InsertedID.(objectid.ID),
	)
	use(
		one.InsertedID.(objectid.ID),
		nil, //objectidvet:ignore in the middle
	)
	use(
		//objectidvet:ignore alone in the middle
		one.InsertedID.(objectid.ID))
	use(
		one.InsertedID.(objectid.ID),
	) //objectidvet:ignore on the last line
	use(one.InsertedID.(objectid.ID),
		func(int) { use() }) //objectidvet:ignore after a smaller statement
	use(func() { //objectidvet:ignore before a body
		_ = one.InsertedID.(objectid.ID)
	})

	//objectidvet:ignore above a switch
	switch v.(type) {
	case objectid.ID:
	}
	_ = v.(objectid.ID) // want `panics`
}

func noFurther(v any, use func(...any), done chan bool) {
	use(v.(objectid.ID), func() { // want `panics`
		_ = v.(objectid.ID) //objectidvet:ignore only the inner statement
		_ = v.(objectid.ID) // want `panics`
	})
	switch v.(type) {
	case objectid.ID: //objectidvet:ignore only the case
		_ = v.(objectid.ID) // want `panics`
		_ = v.(objectid.ID) //objectidvet:ignore only the last statement
	case objectid.NullID: // want `never runs`
	}
	select {
	case <-done:
		_ = v.(objectid.ID) // want `panics`
		_ = v.(objectid.ID) //objectidvet:ignore only the last statement
	}
	//objectidvet:ignore above no statement
}

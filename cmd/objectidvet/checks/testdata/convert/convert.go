package convert

import (
	"fixtures/other"
	"github.com/objectid/objectid"
)

type OrderID = objectid.Of[other.Order]

func convert(user other.UserID, id objectid.ID, stranger other.Of[other.User]) {
	_ = OrderID(user)                    // want `^this passes off a value of other.UserID as OrderID; if you mean to, write OrderID\(objectid.ID\(user\)\)$`
	_ = (objectid.Of[other.Order])(user) // want `as objectid.Of\[other.Order\]`

	_ = OrderID(objectid.ID(user))
	_ = OrderID(user.ID())
	_ = OrderID(id)
	_ = OrderID(stranger)
	_ = objectid.Of[other.User](user)
	_ = lastOrder(user)
}

func lastOrder(other.UserID) OrderID { return OrderID{} }

// Command servers does for interop/with-servers what a shell cannot.
//
//	servers ports   prints five free loopback ports
//	servers await   starts the replica set, and waits until all servers take writes
package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"time"

	_ "github.com/go-sql-driver/mysql"
	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/redis/go-redis/v9"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

func main() {
	err := errors.New("usage: servers ports|await")
	switch os.Args[len(os.Args)-1] {
	case "ports":
		err = printPorts()
	case "await":
		err = await()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func printPorts() error {
	for range 5 {
		listener, err := net.Listen("tcp", "127.0.0.1:0") // open until exit, so that they differ
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		fmt.Print(listener.Addr().(*net.TCPAddr).Port, " ")
	}
	return nil
}

func await() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	settings := options.Client().ApplyURI(os.Getenv("OBJECTID_MONGODB"))
	client, err := mongo.Connect(settings)
	if err != nil {
		return err
	}
	config := bson.M{"_id": "objectid", "members": bson.A{bson.M{"_id": 0, "host": settings.Hosts[0]}}}
	if err := client.Database("admin").RunCommand(ctx, bson.M{"replSetInitiate": config}).Err(); err != nil {
		return fmt.Errorf("starting the replica set: %w", err)
	}

	cache := redis.NewClient(&redis.Options{Addr: os.Getenv("OBJECTID_REDIS")})
	for {
		_, mongoErr := client.Database("ready").Collection("ready").InsertOne(ctx, bson.M{})
		err := errors.Join(mongoErr, cache.Ping(ctx).Err(), ping(ctx, "pgx", "OBJECTID_POSTGRES"),
			ping(ctx, "mysql", "OBJECTID_MYSQL"), ping(ctx, "mysql", "OBJECTID_MARIADB"))
		if err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func ping(ctx context.Context, driver, variable string) error {
	db, err := sql.Open(driver, os.Getenv(variable))
	if err != nil {
		return err
	}
	return errors.Join(db.PingContext(ctx), db.Close())
}

// Command shop serves the demo shop on loopback.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/openqa-go/openqa/examples/shop"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 3000, "the port; 0 picks a free one")
	names := flag.String("bugs", os.Getenv("SHOP_BUGS"), "bugs to switch on, with commas between them (SHOP_BUGS)")
	smtp := flag.String("smtp", os.Getenv("SHOP_SMTP"), "the host and port of a mail server, such as Mailpit (SHOP_SMTP)")
	list := flag.Bool("list-bugs", false, "list the bugs and exit")
	flag.Parse()
	if *list {
		for _, info := range shop.Bugs() {
			fmt.Printf("%-15s %-11s %s\n", info.Bug, info.Kind, info.Symptom)
		}
		return
	}
	bugs, err := shop.ParseBugs(*names)
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s (log in as %s, password %s)\n", listener.Addr(), shop.Username, shop.Password)
	server := http.Server{Handler: shop.New(shop.Options{Bugs: bugs, SMTP: *smtp}), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}

#include "server/http/Listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <memory>

namespace waypost::http {

Result<Listener> Listener::open(const Endpoint& endpoint) {
    const auto refuse = [&](const QString& cause) {
        return fail(ErrorKind::Unavailable, "port_unavailable",
                    "Can't listen on " + endpoint.toString() + ": " + cause +
                        ". Choose another address with --listen.",
                    "listen");
    };
    const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(qPrintable(endpoint.address.toString()),
                                      std::to_string(endpoint.port).c_str(), &hints, &found);
        error != 0)
        return refuse(QString::fromUtf8(gai_strerror(error)));
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, freeaddrinfo);

    Listener listener{Descriptor(::socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)),
                      endpoint};
    if (!listener.socket.isOpen()) return refuse(qt_error_string(errno));
    const int descriptor = listener.socket.get();
    const int on = 1;
    const int off = 0;
    // Not SO_REUSEPORT, under which a second server would silently share the port.
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on); // accepted sockets inherit it
    if (address->ai_family == AF_INET6) setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off);
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) != 0 || listen(descriptor, SOMAXCONN) != 0 ||
        getsockname(descriptor, address->ai_addr, &address->ai_addrlen) != 0)
        return refuse(errno == EADDRINUSE ? QString("the port is in use by another program")
                                          : qt_error_string(errno));

    // Both address families keep the port in the same place.
    listener.endpoint.port = ntohs(reinterpret_cast<const sockaddr_in*>(address->ai_addr)->sin_port);
    return listener;
}

} // namespace waypost::http

#pragma once

#include <QHostAddress>
#include <QUrl>

namespace waypost {

// http or https and a host, with no credentials, query or fragment.
inline bool isServerAddress(const QUrl& url) {
    return url.isValid() && (url.scheme() == "http" || url.scheme() == "https") && !url.host().isEmpty() &&
           url.userInfo().isEmpty() && !url.hasQuery() && !url.hasFragment();
}

// No other name counts, whatever it resolves to now: it may resolve elsewhere when the key is sent.
inline bool isLoopback(const QUrl& url) {
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

// Whether a key that is sent there could be read on the way.
inline bool exposesKey(const QUrl& url) {
    return url.scheme() != "https" && !isLoopback(url);
}

} // namespace waypost

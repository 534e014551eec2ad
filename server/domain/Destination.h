#pragma once

#include "server/base/Result.h"

namespace waypost {

// Where a link leads: an absolute http or https URL in ASCII, safe to put in a header.
//
// Parsing changes as little as it can, because servers sign and compare URLs byte for byte. The
// scheme and host go to lower case and punycode, spaces and non-ASCII bytes after the host are
// percent-encoded, and every other byte stays. QUrl rewrites far more, so it is not used here.
class Destination {
public:
    static constexpr qsizetype maxBytes = 8192;

    static Result<Destination> parse(const QString& text);

    [[nodiscard]] const QByteArray& url() const { return m_url; }
    [[nodiscard]] const QByteArray& host() const { return m_host; }
    // Whether a browser sent here would ask the server at `base` for a short link.
    [[nodiscard]] bool isShortLinkUnder(const Destination& base) const;

private:
    Destination() = default;
    [[nodiscard]] QString resolvedPath() const;

    QByteArray m_url;
    QByteArray m_host;
    int m_port = 0; // 0 for the scheme's own
    qsizetype m_pathStart = 0;
};

// Percent-encodes spaces and non-ASCII bytes, as in the part of a destination after its host.
QByteArray encodeUrlText(QStringView text);

// Puts `query` after the URL's own, and before its fragment. No other byte changes.
std::string withQuery(std::string url, std::string_view query);

// Whether `host` is `domain` or one of its subdomains. Both are as Host::identity has them.
bool isWithin(const QByteArray& host, const QByteArray& domain);
// The identity of a host that someone typed, alone or in a URL.
Result<QByteArray> parseTypedHost(const QString& typed);

// Adds the "https://" that people leave out when they type. Clients do this; the API does not.
QString withDefaultScheme(const QString& typed);

} // namespace waypost

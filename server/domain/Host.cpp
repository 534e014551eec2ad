#include "server/domain/Host.h"

#include <QHostAddress>
#include <QRegularExpression>

#include <arpa/inet.h>
#include <unicode/uidna.h>

#include <algorithm>

namespace waypost {
namespace {

auto refuse(const QString& cause) {
    return fail(ErrorKind::Invalid, "invalid_url", "The URL's host " + cause);
}

// Browsers are more lenient than DNS about hyphens and lengths, and so are we.
Result<QByteArray> toPunycode(const QByteArray& utf8) {
    constexpr quint32 tolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                  UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                  UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUIDNAPointer idna(
        uidna_openUTS46(UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII, &status));
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    QByteArray ascii(1024, Qt::Uninitialized);
    const int length =
        uidna_nameToASCII_UTF8(idna.getAlias(), utf8.constData(), static_cast<int>(utf8.size()), ascii.data(),
                               static_cast<int>(ascii.size()), &info, &status);
    if (U_FAILURE(status) != 0 || (info.errors & ~tolerated) != 0)
        return refuse("is not a valid international name.");
    return ascii.left(length);
}

Result<Host> parseIpv6(const QByteArray& bracketed) {
    Q_IPV6ADDR address{};
    if (!bracketed.endsWith(']') ||
        inet_pton(AF_INET6, bracketed.mid(1).chopped(1).constData(), &address) != 1)
        return refuse("is not a valid IPv6 address.");
    return Host{bracketed, '[' + QHostAddress(address).toString().toLatin1() + ']'};
}

// A name that ends in a number is an IPv4 address, in any of the forms that inet_aton knows.
Result<QByteArray> identityOf(const QByteArray& name) {
    static const QRegularExpression endsInNumber(R"((?:\A|\.)(?:\d+|0x[0-9a-f]*)\z)");
    static const QRegularExpression hexWithoutDigits(R"(\b0x\b)");
    QByteArray undotted = name.endsWith('.') ? name.chopped(1) : name;
    QString text = QString::fromLatin1(undotted);
    if (!text.contains(endsInNumber)) return undotted;
    in_addr address{};
    if (inet_aton(text.replace(hexWithoutDigits, "0").toLatin1().constData(), &address) == 0)
        return refuse("ends in a number but is not a valid IPv4 address.");
    return QHostAddress(ntohl(address.s_addr)).toString().toLatin1();
}

} // namespace

Result<Host> Host::parse(const QString& text) {
    if (text.startsWith(u'[')) return parseIpv6(text.toUtf8().toLower());

    // Qt would decode a stray '%' as if it began an escape.
    static const QRegularExpression strayPercent("%(?![0-9A-Fa-f]{2})");
    if (text.contains(strayPercent)) return refuse("holds \"%\".");
    QByteArray name = QByteArray::fromPercentEncoding(text.toUtf8()).toLower();
    if (std::ranges::any_of(name, [](char c) { return static_cast<unsigned char>(c) > 0x7f; })) {
        WAYPOST_TRY(name, toPunycode(name));
    }
    if (name.isEmpty()) return refuse("is missing.");
    for (const char c : std::as_const(name)) {
        if (c == ' ') return refuse("holds a space.");
        if (c < ' ' || c == '\x7f') return refuse("holds a control character.");
        if (std::string_view("#%/:<>?@[\\]^|").find(c) != std::string_view::npos)
            return refuse(QString("holds \"%1\".").arg(QLatin1Char(c)));
    }
    WAYPOST_TRY(const QByteArray identity, identityOf(name));
    return Host{name, identity};
}

} // namespace waypost

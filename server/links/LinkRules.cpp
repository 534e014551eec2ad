#include "server/links/LinkRules.h"

namespace waypost {
namespace {

template <class T> Result<T> inField(const QString& field, Result<T> result) {
    if (!result) result.error().field = field;
    return result;
}

Result<QByteArray> parseDestination(const std::optional<QString>& text, const Site& site) {
    if (!text)
        return fail(ErrorKind::Invalid, "missing_field",
                    "A link needs \"long_url\", the address that it leads to.");
    WAYPOST_TRY(const Destination destination, Destination::parse(*text));
    if (site.isOwnShortLink(destination))
        return fail(ErrorKind::Invalid, "own_short_link", "That is already a short link of this server.");
    return destination.url();
}

} // namespace

Result<void> applyEdit(Link& link, const api::EditLink& edit, const Site& site, Time now) {
    if (edit.longUrl.given) {
        WAYPOST_TRY(link.destination, inField("long_url", parseDestination(edit.longUrl.value, site)));
    }
    if (edit.title.given) {
        WAYPOST_TRY(link.title, inField("title", parseTitle(edit.title.value.value_or(QString()))));
    }
    if (edit.redirectStatus.given) {
        WAYPOST_TRY(link.redirectStatus,
                    inField("redirect_status", parseRedirectStatus(edit.redirectStatus.value.value_or(
                                                   Link::defaultRedirectStatus))));
    }
    if (edit.strict.given) link.isStrict = edit.strict.value.value_or(false);
    if (edit.expiryDate.given) link.expiresAt.reset();
    if (edit.expiryDate.value) {
        WAYPOST_TRY(link.expiresAt, inField("expiry_date", parseExpiry(*edit.expiryDate.value, now)));
    }
    return {};
}

api::FieldChanges differences(const Link* before, const Link& after) {
    const auto asJson = [](const Link& link) {
        const auto unlessEmpty = [](const QString& text) { return text.isEmpty() ? QJsonValue() : text; };
        return QJsonObject{{"expires_at", api::encode(link.expiresAt)},
                           {"long_url", unlessEmpty(QString::fromLatin1(link.destination))},
                           {"redirect_status", link.redirectStatus},
                           {"revoked_at", api::encode(link.revokedAt)},
                           {"strict", link.isStrict},
                           {"title", unlessEmpty(link.title)}};
    };
    // A new link is compared with a blank one, so that its entry holds only what was chosen.
    static const QJsonObject blank = asJson({});
    static const QStringList fields = blank.keys();
    return api::changesBetween(before != nullptr ? asJson(*before) : blank, asJson(after), fields);
}

Result<Link> draftLink(const api::CreateLink& request, const Site& site, Time now) {
    Link link{.isAlias = request.customAlias.has_value(), .createdAt = now, .updatedAt = now};
    WAYPOST_CHECK(applyEdit(link,
                            {{true, request.longUrl},
                             {true, request.expiryDate},
                             {true, request.title},
                             {true, request.redirectStatus},
                             {true, request.strict}},
                            site, now));
    if (request.customAlias) {
        WAYPOST_TRY(link.code, inField("custom_alias", Code::parseAlias(*request.customAlias)));
    }
    return link;
}

} // namespace waypost

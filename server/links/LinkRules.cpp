#include "server/links/LinkRules.h"

#include "server/base/Secrets.h"

namespace waypost {
namespace {

Result<void> applyOptions(Link& link, const api::EditLink& edit) {
    if (edit.redirectStatus.given) {
        WAYPOST_TRY(link.redirectStatus,
                    inField("redirect_status", parseRedirectStatus(edit.redirectStatus.value.value_or(
                                                   Link::defaultRedirectStatus))));
    }
    if (edit.strict.given) link.isStrict = edit.strict.value.value_or(false);
    if (edit.forwardQuery.given) link.forwardsQuery = edit.forwardQuery.value.value_or(false);
    if (edit.maxClicks.value.value_or(1) < 1)
        return fail(ErrorKind::Invalid, "invalid_max_clicks", "A link's most clicks must be at least 1.",
                    "max_clicks");
    if (edit.maxClicks.given) link.maxClicks = edit.maxClicks.value;
    return checkPassword(edit.password.value);
}

} // namespace

Result<QByteArray> parseDestination(const QString& text, const Site& site) {
    WAYPOST_TRY(const Destination destination, Destination::parse(text));
    WAYPOST_CHECK(site.admit(destination));
    return destination.url();
}

Result<void> checkPassword(const std::optional<QString>& password) {
    // A visitor types it into a one-line field.
    if (!password || (!password->isEmpty() && password->size() <= Link::maxPasswordLength &&
                      parseTitle(u'.' + *password + u'.')))
        return {};
    return fail(ErrorKind::Invalid, "invalid_password",
                QString("A password is one line of 1 to %1 characters.").arg(Link::maxPasswordLength),
                "password");
}

QByteArray hashOfPassword(const std::optional<QString>& password) {
    return password ? hashPassword(*password) : QByteArray();
}

Result<void> applyEdit(Link& link, const api::EditLink& edit, const Site& site, Time now) {
    if (edit.longUrl.given && !edit.longUrl.value)
        return fail(ErrorKind::Invalid, "missing_field",
                    "A link needs \"long_url\", the address that it leads to.", "long_url");
    if (edit.longUrl.value) {
        WAYPOST_TRY(link.destination, inField("long_url", parseDestination(*edit.longUrl.value, site)));
    }
    if (edit.title.given) {
        WAYPOST_TRY(link.title, inField("title", parseTitle(edit.title.value.value_or(QString()))));
    }
    if (edit.tags.given) {
        const api::Tags tags = edit.tags.value.value_or(api::Tags());
        WAYPOST_TRY(link.tags, inField("tags", parseTags({tags.begin(), tags.end()})));
    }
    if (edit.expiryDate.given) link.expiresAt.reset();
    if (edit.expiryDate.value) {
        WAYPOST_TRY(link.expiresAt, inField("expiry_date", parseExpiry(*edit.expiryDate.value, now)));
    }
    return applyOptions(link, edit);
}

api::FieldChanges differences(const Link* before, const Link& after) {
    const auto asJson = [](const Link& link) {
        const auto unlessEmpty = [](const QString& text) { return text.isEmpty() ? QJsonValue() : text; };
        return QJsonObject{{"expires_at", api::encode(link.expiresAt)},
                           {"forward_query", link.forwardsQuery},
                           {"long_url", unlessEmpty(QString::fromLatin1(link.destination))},
                           {"max_clicks", api::encode(link.maxClicks)},
                           {"redirect_status", link.redirectStatus},
                           {"revoked_at", api::encode(link.revokedAt)},
                           {"strict", link.isStrict},
                           {"tags", QJsonArray::fromStringList(link.tags)},
                           {"title", unlessEmpty(link.title)}};
    };
    // A new link is compared with a blank one, so that its entry holds only what was chosen.
    static const QJsonObject blank = asJson({});
    static const QStringList fields = blank.keys();
    auto changes = api::changesBetween(before != nullptr ? asJson(*before) : blank, asJson(after), fields);
    if (const QByteArray oldHash = before != nullptr ? before->passwordHash : QByteArray();
        oldHash != after.passwordHash)
        changes.insert("password", {!oldHash.isEmpty(), !after.passwordHash.isEmpty()});
    return changes;
}

Result<Link> draftLink(const api::CreateLink& request, const Site& site, Time now) {
    Link link{.isAlias = request.customAlias.has_value(), .createdAt = now, .updatedAt = now};
    WAYPOST_CHECK(applyEdit(link,
                            {{true, request.longUrl},
                             {true, request.expiryDate},
                             {true, request.title},
                             {true, request.redirectStatus},
                             {true, request.strict},
                             {true, request.tags},
                             {true, request.password},
                             {true, request.maxClicks},
                             {true, request.forwardQuery}},
                            site, now));
    WAYPOST_TRY(link.domain, site.domainNamed(request.domain.value_or(QString())));
    if (request.customAlias) {
        WAYPOST_TRY(link.code, inField("custom_alias", Code::parseAlias(*request.customAlias)));
    }
    return link;
}

bool isFree(const Link& link, const std::vector<Link>& sameLetters) {
    return link.isAlias ? sameLetters.empty()
                        : !link.code.isRouteName() && linkNamed(link.code, sameLetters) == nullptr;
}

tl::unexpected<Error> aliasTaken(const Code& code) {
    return fail(ErrorKind::Conflict, "alias_taken", "The alias \"" + code.text() + "\" is taken.",
                "custom_alias");
}

} // namespace waypost

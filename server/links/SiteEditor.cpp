#include "server/links/SiteEditor.h"

#include "server/links/LinkRules.h"
#include "server/storage/AuditTable.h"
#include "server/storage/DomainTable.h"

#include <QRegularExpression>

namespace waypost {
namespace {

using namespace storage;

Result<void> applyTarget(std::optional<QString>& target, const api::Change<QString>& edit,
                         const QString& field, const Site& site) {
    if (edit.given) target.reset();
    if (!edit.value) return {};
    WAYPOST_TRY(const QByteArray url, inField(field, parseDestination(*edit.value, site)));
    target = QString::fromLatin1(url);
    return {};
}

Result<void> apply(api::Domain& domain, const api::EditDomain& edit, const Site& site) {
    WAYPOST_CHECK(applyTarget(domain.rootUrl, edit.rootUrl, "root_url", site));
    WAYPOST_CHECK(applyTarget(domain.notFoundUrl, edit.notFoundUrl, "not_found_url", site));
    // Everything on the domain's own host comes back here.
    const QString ownHost = domain.isDefault ? site.defaultHost() : domain.host;
    const QString home = api::shortUrlOf({{}, domain.host.toStdString()}, site.baseUrl());
    if (domain.rootUrl && (*domain.rootUrl == home || *domain.rootUrl + u'/' == home))
        return fail(ErrorKind::Invalid, "own_short_link", "The root of " + ownHost + " can't lead to itself.",
                    "root_url");
    return {};
}

api::FieldChanges differences(const api::Domain& before, const api::Domain& after) {
    return api::changesBetween(api::encode(before), api::encode(after), {"root_url", "not_found_url"});
}

Result<QString> parseDomainHost(const QString& typed) {
    static const QRegularExpression name(
        R"(\A(?=.{1,253}\z)([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z]([a-z0-9-]*[a-z0-9])?\z)");
    WAYPOST_TRY(const QByteArray host, inField("host", parseTypedHost(typed)));
    if (!QString::fromLatin1(host).contains(name))
        return fail(ErrorKind::Invalid, "invalid_host",
                    "A short domain is a name like go.example.org, not an address.", "host");
    return QString::fromLatin1(host);
}

} // namespace

api::Domain SiteEditor::named(api::Domain domain) const {
    if (domain.isDefault) domain.host = site.defaultHost();
    return domain;
}

Result<api::Page<api::Domain>> SiteEditor::domains() const {
    WAYPOST_TRY(auto all, database.lookUp(domains::all));
    all.front() = named(all.front());
    return api::Page<api::Domain>{all};
}

Result<api::Domain> SiteEditor::addDomain(const Account& actor, const api::CreateDomain& request) const {
    WAYPOST_TRY(const QString host, parseDomainHost(request.host));
    api::Domain domain{host};
    WAYPOST_CHECK(apply(domain, request, site));
    WAYPOST_CHECK(announcer.commit(changes::Kind::Controls, {}, [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(const auto all, domains::all(sql));
        if (site.isDefaultHost(host.toLatin1()) || std::ranges::count(all, host, &api::Domain::host) > 0)
            return fail(ErrorKind::Conflict, "domain_exists",
                        "Short links are already served on " + host + u'.', "host");
        if (all.size() >= maxDomains)
            return fail(ErrorKind::Conflict, "too_many_domains",
                        QString("There are %1 domains already.").arg(maxDomains));
        WAYPOST_CHECK(domains::put(sql, domain));
        return audit::record(sql, actor, clock.now(), "domain.created", host, differences({}, domain));
    }));
    return domain;
}

Result<api::Domain> SiteEditor::change(const QString& host,
                                       const std::function<Result<void>(Sql&, api::Domain&)>& work) const {
    const QString stored = site.domainNamed(host).map(&QString::fromStdString).value_or(host.left(100));
    api::Domain domain;
    WAYPOST_CHECK(announcer.commit(changes::Kind::Controls, {}, [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(domain, domains::find(sql, stored));
        return work(sql, domain);
    }));
    return named(domain);
}

Result<api::Domain> SiteEditor::editDomain(const Account& actor, const QString& host,
                                           const api::EditDomain& edit) const {
    return change(host, [&](Sql& sql, api::Domain& domain) -> Result<void> {
        const api::Domain before = domain;
        WAYPOST_CHECK(apply(domain, edit, site));
        const api::FieldChanges changes = differences(before, domain);
        if (changes.isEmpty()) return {};
        WAYPOST_CHECK(domains::put(sql, domain));
        return audit::record(sql, actor, clock.now(), "domain.updated", named(domain).host, changes);
    });
}

Result<api::Domain> SiteEditor::removeDomain(const Account& actor, const QString& host) const {
    return change(host, [&](Sql& sql, api::Domain& domain) -> Result<void> {
        if (domain.isDefault)
            return fail(ErrorKind::Conflict, "default_domain",
                        "The default domain follows from base_url, and can't be removed.");
        WAYPOST_TRY(const bool hasLinks, domains::hasLinks(sql, domain.host));
        if (hasLinks)
            return fail(ErrorKind::Conflict, "domain_has_links",
                        "Links have been made on " + domain.host +
                            ", and their codes stay reserved, so it can't be removed.");
        WAYPOST_CHECK(domains::remove(sql, domain.host));
        return audit::record(sql, actor, clock.now(), "domain.removed", domain.host, differences(domain, {}));
    });
}

Result<api::Page<api::BlockedHost>> SiteEditor::blockedHosts() const {
    WAYPOST_TRY(const auto all,
                database.lookUp([this](Sql& sql) { return controls::all(sql, clock.now()); }));
    api::Page<api::BlockedHost> page;
    for (const controls::Control& order : all)
        if (order.kind == controls::Kind::HostBlocked) page.items.push_back({order.target});
    return page;
}

Result<api::BlockedHost> SiteEditor::block(const Account& actor, const QString& typed, bool isBlocked) const {
    WAYPOST_TRY(const QByteArray identity, inField("host", parseTypedHost(typed)));
    const QString host = QString::fromLatin1(identity);
    if (!isBlocked) {
        WAYPOST_TRY(const auto blocked, blockedHosts());
        if (std::ranges::count(blocked.items, host, &api::BlockedHost::host) == 0)
            return fail(ErrorKind::NotFound, "host_not_blocked",
                        host + " is not on the list of blocked hosts.");
    }
    WAYPOST_CHECK(orders.set(actor, isBlocked ? QString("host.blocked") : QString("host.unblocked"),
                             {controls::Kind::HostBlocked, host}, isBlocked));
    return api::BlockedHost{host};
}

} // namespace waypost

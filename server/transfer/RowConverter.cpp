#include "server/transfer/RowConverter.h"

#include "server/domain/Destination.h"
#include "server/transfer/Headings.h"
#include "server/transfer/Problems.h"
#include "server/transfer/Values.h"

#include <QUrl>

namespace waypost::transfer {
namespace {

// From "https://host/code", "host/code", "/code/" or "code".
ShortName shortNameIn(QStringView text) {
    const qsizetype scheme = text.indexOf(u"://");
    if (scheme >= 0) text = text.mid(scheme + 3);
    const qsizetype slash = text.indexOf(u'/');
    QStringView host = slash < 0 ? text : text.left(slash);
    if (scheme < 0 && (slash < 0 || !host.contains(u'.'))) host = {};

    QStringView code = text.mid(host.size());
    while (code.startsWith(u'/')) code = code.mid(1);
    while (code.endsWith(u'/')) code.chop(1);
    return {host.toString(),
            code.contains(u'%') ? QUrl::fromPercentEncoding(code.toUtf8()) : code.toString()};
}

void remember(QStringList& names, const QString& name) {
    constexpr int mostInANote = 10;
    if (names.size() < mostInANote && !names.contains(quoted(name))) names << quoted(name);
}

template <class Target, class Value> Result<void> store(Target& target, Result<Value> value) {
    WAYPOST_TRY(target, std::move(value));
    return {};
}

// False is the default, and not worth its bytes.
Result<void> storeFlag(std::optional<bool>& target, const QString& text) {
    WAYPOST_TRY(const bool isSet, readFlag(text));
    if (isSet) target = true;
    return {};
}

} // namespace

RowConverter::RowConverter(const Survey& survey, const Directory& directory,
                           const std::optional<QTimeZone>& zone)
    : m_columns(survey.columns), m_columnOf(namesOf(Field{}).size(), -1),
      m_isOwnFormat(survey.format == ownFormat), m_hasChosenZone(zone.has_value()),
      m_dates(survey.dateOrder, zone.value_or(QTimeZone::utc())), m_domains(directory.domains) {
    for (qsizetype i = 0; i < std::ssize(m_columns); ++i) m_columnOf[qToUnderlying(m_columns[i].field)] = i;
    // An owner sees where a protected link leads, so a name that two accounts share goes to neither.
    for (const api::Account& account : directory.accounts)
        m_owners.insert(account.name,
                        m_owners.contains(account.name) ? std::nullopt : std::optional(account.id));
}

const QString& RowConverter::cell(const Record& record, Field field) const {
    static const QString none;
    const qsizetype column = m_columnOf[qToUnderlying(field)];
    return column >= 0 && column < record.cells.size() ? record.cells[column] : none;
}

QString RowConverter::codeIn(const Record& record) const {
    const QString& code = cell(record, Field::Code);
    return shortNameIn(code.isEmpty() ? cell(record, Field::ShortUrl) : code).code;
}

Result<std::vector<api::ImportLink>> RowConverter::convert(const Record& record) {
    if (!record.fault.isEmpty()) return badRow(record.fault);
    if (cell(record, Field::LongUrl).isEmpty() && !readFlag(cell(record, Field::Erased)).value_or(false))
        return badRow("The row has no destination.");
    api::ImportLink link;
    for (qsizetype i = 0; i < std::min<qsizetype>(record.cells.size(), std::ssize(m_columns)); ++i) {
        const QString& text = record.cells[i];
        if (text.isEmpty()) continue;
        const Column& column = m_columns[i];
        const auto outcome = readCell(link, column.field, text);
        if (outcome) continue;
        const QString value =
            (column.heading.isEmpty() ? QString() : column.heading.left(60) + ": ") + quoted(text);
        // These two only describe a link. Any other value may decide whether it works.
        if (column.field != Field::Clicks && column.field != Field::CreatedAt)
            return badRow(value + u' ' + outcome.error().detail);
        noteDropped(record.line, value);
    }

    settleStatus(link, record);

    std::vector<api::ImportLink> links;
    for (const ShortName& name : namesIn(record)) {
        if (name.code.isEmpty()) return badRow("The short URL has no code after its domain.");
        api::ImportLink& named = links.emplace_back(link);
        named.customAlias = name.code;
        named.domain = domainFor(name.host);
        link.clicks.reset(); // they are the whole row's, and must count once
    }
    if (links.empty()) links.emplace_back(std::move(link)).domain = domainFor(cell(record, Field::Domain));
    return links;
}

std::vector<ShortName> RowConverter::namesIn(const Record& record) const {
    const QString& code = cell(record, Field::Code);
    const QString& shortUrl = cell(record, Field::ShortUrl);
    std::vector<ShortName> names;
    if (!code.isEmpty() || !shortUrl.isEmpty()) {
        ShortName& name = names.emplace_back(shortNameIn(code.isEmpty() ? shortUrl : code));
        // Shlink writes DEFAULT for the domain of its short URL.
        if (const QString& domain = cell(record, Field::Domain); !domain.isEmpty() && domain != u"DEFAULT")
            name.host = domain;
        if (name.host.isEmpty()) name.host = shortNameIn(shortUrl).host;
    }
    if (QString custom = cell(record, Field::CustomUrl); !custom.isEmpty()) {
        for (const char16_t mark : {u',', u';', u'|'}) custom.replace(mark, u' ');
        for (const QString& url : custom.simplified().split(u' ', Qt::SkipEmptyParts))
            if (url != shortUrl) names.push_back(shortNameIn(url));
    }
    return names;
}

Result<void> RowConverter::readCell(api::ImportLink& link, Field field, const QString& text) {
    switch (field) {
    case Field::LongUrl: return store(link.longUrl, readUrl(text));
    case Field::Title: link.title = titleIn(text); return {};
    case Field::Tags: link.tags = tagsIn(text); return {};
    case Field::PasswordHash: link.passwordHash = text; return {};
    case Field::Owner:
        link.owner = m_owners.value(text);
        if (!link.owner) remember(m_unknownOwners, text);
        return {};
    default: return meansNothing(text) ? Result<void>() : readOption(link, field, text);
    }
}

Result<void> RowConverter::readOption(api::ImportLink& link, Field field, const QString& text) {
    switch (field) {
    case Field::Clicks: return store(link.clicks, readCount(text));
    case Field::MaxClicks: return store(link.maxClicks, readCount(text));
    case Field::RedirectStatus:
        return store(link.redirectStatus, readCount(text).map([](qint64 it) {
            return static_cast<int>(std::min<qint64>(it, 999));
        }));
    case Field::CreatedAt: return store(link.createdAt, m_dates.read(text));
    case Field::RevokedAt: return store(link.revokedAt, m_dates.read(text));
    case Field::ExpiresAt: return store(link.expiryDate, m_dates.read(text).map(formatTime));
    case Field::Status: return store(link.status, readStatus(text));
    // settleStatus() acts on these three.
    case Field::Banned:
    case Field::Active: return readFlag(text).map([](bool /*isSet*/) {});
    case Field::StartsAt: return m_dates.read(text).map([](Time /*start*/) {});
    case Field::Erased: return storeFlag(link.erased, text);
    case Field::Alias: return storeFlag(link.alias, text);
    case Field::Strict: return storeFlag(link.strict, text);
    case Field::ForwardQuery: return storeFlag(link.forwardQuery, text);
    default: return {};
    }
}

void RowConverter::noteDropped(qint64 line, const QString& value) {
    constexpr int mostListed = 100;
    if (++m_dropped <= mostListed) m_firstDropped << "line " + QString::number(line) + " (" + value + u')';
}

// A link that did not work for everyone there must not do so here.
void RowConverter::settleStatus(api::ImportLink& link, const Record& record) {
    const auto isSet = [&](Field field) {
        const QString& text = cell(record, field);
        return !meansNothing(text) && readFlag(text).value_or(true);
    };
    const bool losesPassword = isSet(Field::HasPassword) && !link.passwordHash;
    if (losesPassword) ++m_lostPasswords;
    const QString& start = cell(record, Field::StartsAt);
    const bool isEarly =
        !meansNothing(start) && m_dates.read(start).value_or(Time()) > std::chrono::system_clock::now();
    if (isEarly) ++m_notStarted;
    const bool mayBeUsedUp = link.maxClicks && !link.clicks && !meansNothing(cell(record, Field::Clicks));
    if (mayBeUsedUp) ++m_unknownRests;
    const bool isInactive = !meansNothing(cell(record, Field::Active)) && !isSet(Field::Active);
    if (losesPassword || isEarly || mayBeUsedUp || isInactive || isSet(Field::Banned) ||
        (link.status == LinkStatus::Expired && !link.expiryDate) ||
        (link.status == LinkStatus::UsedUp && !link.maxClicks))
        link.status = LinkStatus::Revoked;
    if (link.status == LinkStatus::Active) link.status.reset();
}

// Our own export must come back as it was.
QString RowConverter::tidied(const QString& text) const {
    return m_isOwnFormat ? asOneLine(text) : asOneLine(text).normalized(QString::NormalizationForm_C);
}

api::Tags RowConverter::tagsIn(QString text) const {
    if (!m_isOwnFormat) text.replace(u'|', u',').replace(u';', u',');
    api::Tags tags;
    for (const QStringView tag : QStringTokenizer(text, u','))
        if (!tag.trimmed().isEmpty()) tags.push_back(tidied(tag.trimmed().toString()));
    return tags;
}

// Other shorteners take a page's title at any length, which is no reason to lose the link.
QString RowConverter::titleIn(const QString& text) {
    QString title = tidied(text);
    if (title.size() <= Link::maxTitleLength) return title;
    const std::u32string characters = title.toStdU32String();
    if (characters.size() > Link::maxTitleLength) ++m_cutTitles;
    return QString::fromStdU32String(characters.substr(0, Link::maxTitleLength));
}

std::optional<QString> RowConverter::domainFor(const QString& host) {
    constexpr int mostRemembered = 1000;
    if (host.isEmpty()) return std::nullopt;
    if (const auto seen = m_domainsSeen.constFind(host); seen != m_domainsSeen.cend()) return *seen;
    if (m_domainsSeen.size() == mostRemembered) m_domainsSeen.clear();

    const QString identity = QString::fromLatin1(parseTypedHost(host).value_or(QByteArray()));
    const auto domain = std::ranges::find(m_domains, identity, &api::Domain::host);
    if (domain == m_domains.end()) remember(m_unknownDomains, host);
    return m_domainsSeen[host] =
               domain == m_domains.end() || domain->isDefault ? std::nullopt : std::optional(identity);
}

std::vector<Note> RowConverter::notes() const {
    std::vector<Note> notes;
    if (!m_unknownDomains.isEmpty())
        notes.push_back(
            {"Links go to the default domain where theirs is not set up here: " +
             m_unknownDomains.join(", ") +
             ". They work under the old name too, once it points at this server, and need nothing more. "
             "Don't add that domain afterwards: it would take them off that name."});
    if (m_notStarted > 0)
        notes.push_back(
            {QString("Links that start in the future come in revoked (%1). Restore each when it is due.")
                 .arg(m_notStarted)});
    if (m_unknownRests > 0)
        notes.push_back(
            {QString("Links with a click limit come in revoked where their clicks can't be read (%1).")
                 .arg(m_unknownRests)});
    if (m_lostPasswords > 0)
        notes.push_back({QString("Links whose password the file lacks come in revoked (%1). Give each a "
                                 "password, then restore it.")
                             .arg(m_lostPasswords)});
    if (!m_unknownOwners.isEmpty())
        notes.push_back({"Links become yours where no single account has their owner's name: " +
                         m_unknownOwners.join(", ") + u'.'});
    if (m_cutTitles > 0)
        notes.push_back({QString("Long titles are cut to %1 characters (%2).")
                             .arg(Link::maxTitleLength)
                             .arg(m_cutTitles)});
    if (m_dates.hasUsedZone() && !m_hasChosenZone)
        notes.push_back({"Times without a zone are read as UTC.", option::timeZone});
    if (m_dropped > 0)
        notes.push_back({"Counts and creation dates that can't be read are left out: " +
                         someOf(m_firstDropped, m_dropped) + u'.'});
    return notes;
}

} // namespace waypost::transfer

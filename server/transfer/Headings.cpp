#include "server/transfer/Headings.h"

#include "server/transfer/Problems.h"
#include "server/transfer/Values.h"

namespace waypost::transfer {
namespace {

QString plain(const QString& heading) {
    QString letters = heading.normalized(QString::NormalizationForm_KC).toLower();
    // As in "Created (UTC)".
    if (const qsizetype bracket = letters.indexOf(u'('); bracket > 0) letters.truncate(bracket);
    return letters.removeIf([](QChar c) { return !c.isLetterOrNumber(); });
}

QStringList words(const char* text) {
    return QString::fromLatin1(text).split(u' ');
}

// Where a file has several of a field's headings, the earliest here wins.
const QMap<Field, QStringList>& knownHeadings() {
    static const QMap<Field, QStringList> headings{
        {Field::Code,
         words("shortcode keyword slashtag slug customalias code backhalf shortname shortpath path "
               "alias key address short source")},
        {Field::ShortUrl, words("shorturl shortlink shortenedurl shortenedlink bitlink link")},
        {Field::CustomUrl, words("customurl customlink customlinks custombitlink custombitlinks")},
        {Field::Domain, words("domain shortdomain")},
        {Field::LongUrl,
         words("longurl destinationurl originalurl targeturl destination target longlink originallink "
               "destinationlink targetlink fullurl redirecturl redirectto url webaddress website")},
        {Field::Title, words("title linktitle pagetitle name label description")},
        {Field::Tags, words("tags tag labels")},
        {Field::Clicks, words("clicks totalclicks clickcount visits visitcount visitscount engagements hits "
                              "visitssummarytotal")},
        {Field::CreatedAt, words("createdat datecreated created createdon createddate creationdate timestamp "
                                 "dateadded date")},
        {Field::ExpiresAt,
         words("expiresat expirydate expirationdate expires expiry expiration expireson "
               "expirein validuntil metavaliduntil expirytime expirationtime expiresdate expiredate "
               "expiretime expireat expiredat validto activeuntil enddate endsat")},
        {Field::Status, words("status linkstatus")},
        {Field::Active, words("active isactive enabled isenabled")},
        {Field::StartsAt, words("startsat validsince metavalidsince validfrom activefrom startdate")},
        {Field::RevokedAt, words("revokedat")},
        {Field::Banned,
         words("banned disabled isbanned isdisabled blocked deleted isdeleted inactive revoked")},
        {Field::Erased, words("erased")},
        {Field::RedirectStatus, words("redirectstatus")},
        {Field::Strict, words("strict")},
        {Field::ForwardQuery, words("forwardquery")},
        {Field::MaxClicks, words("maxclicks maxvisits metamaxvisits clickslimit clicklimit visitlimit "
                                 "visitslimit maximumclicks maximumvisits")},
        {Field::HasPassword,
         words("haspassword password passwordprotected ispasswordprotected protected isprotected")},
        {Field::PasswordHash, words("passwordhash")},
        {Field::Owner, words("owner")},
    };
    return headings;
}

// Keeps track of the columns that are still open to a guess.
class Assignment {
public:
    explicit Assignment(std::vector<Column>& columns) : m_columns(columns) {
        for (Column& column : columns) m_open << &column;
    }

    Result<void> choose(const QString& name, Field field) {
        Column* column = named(name);
        if (column == nullptr)
            return needsOption(option::columns, "There is no column " + quoted(name) + u'.');
        if (field != Field::Ignored && has(field))
            return needsOption(option::columns, "Only one column can hold " + nameOf(field) + u'.');
        take(column, field);
        return {};
    }

    void guess(Field field, const QStringList& headings) {
        for (const QString& heading : headings) {
            if (has(field)) return;
            const auto found =
                std::ranges::find(m_open, heading, [](const Column* it) { return plain(it->heading); });
            if (found != m_open.end()) take(*found, field);
        }
    }

    // "Link" and "Address" name the destination in a file that has no other.
    void guessDestination() {
        if (has(Field::LongUrl)) return;
        QList<Column*> urls = m_open;
        urls.removeIf([](const Column* it) { return !looksLikeUrl(it->example); });
        if (urls.size() != 1) return;
        const QString heading = plain(urls.first()->heading);
        const auto filled =
            std::ranges::count_if(m_columns, [](const Column& it) { return !it.example.isEmpty(); });
        if (heading == "link" || heading == "address" || (filled == 1 && !isKnownHeading(heading)))
            take(urls.first(), Field::LongUrl);
    }

private:
    [[nodiscard]] bool has(Field field) const {
        return std::ranges::count(m_columns, field, &Column::field) > 0;
    }

    [[nodiscard]] Column* named(const QString& name) const {
        if (const int number = name.toInt(); number >= 1 && number <= std::ssize(m_columns))
            return &m_columns[number - 1];
        const auto found =
            std::ranges::find(m_columns, plain(name), [](const Column& it) { return plain(it.heading); });
        return found == m_columns.end() ? nullptr : &*found;
    }

    void take(Column* column, Field field) {
        column->field = field;
        m_open.removeAll(column);
    }

    std::vector<Column>& m_columns;
    QList<Column*> m_open;
};

} // namespace

bool isKnownHeading(const QString& heading) {
    const QString name = plain(heading);
    return std::ranges::any_of(knownHeadings(),
                               [&](const QStringList& names) { return names.contains(name); });
}

QString formatOf(const QStringList& headings) {
    static const QList<std::pair<QString, QStringList>> signatures{
        {ownFormat, words("shortcode longurl alias erased")},
        {"Shlink", words("shortcode shorturl longurl visits")},
        {"Shlink", words("shortcode longurl metavaliduntil")},
        {"Dub", words("shortlink destinationurl clicks createdat")},
        {"Kutt", words("address target visitcount")},
        {"YOURLS", words("keyword url timestamp")},
        {"YOURLS", words("source target hits")},
        {"Bitly", words("link customlink destinationurl")},
        {"Bitly", words("bitlink longurl")},
        {"Rebrandly", words("slashtag destination")},
        {"Short.io", words("path originalurl")},
    };
    QStringList names;
    for (const QString& heading : headings) names << plain(heading);
    for (const auto& [format, needed] : signatures)
        if (std::ranges::all_of(needed, [&](const QString& name) { return names.contains(name); }))
            return format;
    return "spreadsheet";
}

Result<void> assignFields(std::vector<Column>& columns, const QString& format,
                          const QMap<QString, Field>& chosen) {
    Assignment assignment(columns);
    Result<void> outcome;
    for (const auto& [name, field] : chosen.asKeyValueRange())
        if (const auto choice = assignment.choose(name, field); !choice) outcome = choice;
    // Anywhere else, "alias" is the code itself.
    if (format == ownFormat) assignment.guess(Field::Alias, {"alias"});
    assignment.guess(Field::LongUrl, knownHeadings()[Field::LongUrl]);
    assignment.guessDestination();
    for (const auto& [field, headings] : knownHeadings().asKeyValueRange()) assignment.guess(field, headings);
    return outcome;
}

} // namespace waypost::transfer

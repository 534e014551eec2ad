#pragma once

#include "server/api/AccountTypes.h"
#include "server/api/LinkTypes.h"
#include "server/api/SiteTypes.h"
#include "server/transfer/Dates.h"
#include "server/transfer/RecordReader.h"
#include "server/transfer/Survey.h"

namespace waypost::transfer {

// What a file's names can refer to on the server.
struct Directory {
    std::vector<api::Domain> domains;
    std::vector<api::Account> accounts;
};

struct ShortName {
    QString host; // may be empty
    QString code;
};

// Turns a file's records into the links to send.
class RowConverter {
public:
    RowConverter(const Survey& survey, const Directory& directory, const std::optional<QTimeZone>& zone);

    // One link, or several where the row has custom URLs.
    Result<std::vector<api::ImportLink>> convert(const Record& record);
    // To name a row that is refused.
    [[nodiscard]] QString codeIn(const Record& record) const;
    // About the rows so far.
    [[nodiscard]] std::vector<Note> notes() const;

private:
    [[nodiscard]] const QString& cell(const Record& record, Field field) const;
    [[nodiscard]] std::vector<ShortName> namesIn(const Record& record) const;
    Result<void> readCell(api::ImportLink& link, Field field, const QString& text);
    Result<void> readOption(api::ImportLink& link, Field field, const QString& text);
    void noteDropped(qint64 line, const QString& value);
    void settleStatus(api::ImportLink& link, const Record& record);
    [[nodiscard]] QString tidied(const QString& text) const;
    [[nodiscard]] api::Tags tagsIn(QString text) const;
    QString titleIn(const QString& text);
    std::optional<QString> domainFor(const QString& host);

    std::vector<Column> m_columns;
    std::vector<qsizetype> m_columnOf; // by field; -1 for none
    bool m_isOwnFormat;
    bool m_hasChosenZone;
    DateReader m_dates;
    std::vector<api::Domain> m_domains;
    QHash<QString, std::optional<QString>> m_domainsSeen;
    QHash<QString, std::optional<qint64>> m_owners;
    QStringList m_unknownDomains;
    QStringList m_unknownOwners;
    QStringList m_firstDropped;
    qint64 m_dropped = 0;
    qint64 m_notStarted = 0;
    qint64 m_unknownRests = 0; // links with a limit, of which an unknown part is spent
    qint64 m_lostPasswords = 0;
    qint64 m_cutTitles = 0;
};

} // namespace waypost::transfer

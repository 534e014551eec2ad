#include "server/transfer/BatchReader.h"

#include "server/base/Zones.h"
#include "server/transfer/Problems.h"

namespace waypost::transfer {
namespace {

// Even with every character escaped, this is within what the server takes in one request.
constexpr qsizetype mostCharacters = 1'000'000;

qsizetype charactersIn(const Record& record) {
    qsizetype sum = 0;
    for (const QString& cell : record.cells) sum += cell.size();
    return sum;
}

void add(Batch& batch, api::ImportLink link, qint64 line) {
    const QString code = link.customAlias.value_or(QString());
    const QString domain = link.domain.value_or(QString());
    const std::size_t destination = qHash(link.longUrl.value_or(QString()));
    std::size_t identity = qHashMulti(0, code, domain);
    if (code.isEmpty()) {
        // The server knows a link without a code by all but its clicks.
        api::ImportLink lasting = link;
        lasting.clicks.reset();
        identity = qHash(api::toJson(lasting));
    }
    batch.claims.push_back(code.isEmpty() ? identity : qHashMulti(0, foldCase(code), domain));
    batch.entries.push_back({{line, code}, identity, destination});
    batch.links.push_back(std::move(link));
}

Result<std::optional<QTimeZone>> zoneNamed(const QString& name) {
    if (name.isEmpty()) return std::nullopt;
    const auto zone = parseTimeZone(name);
    if (!zone) return needsOption(option::timeZone, zone.error().detail);
    return *zone;
}

} // namespace

bool Batch::competesWith(const Batch& other) const {
    std::vector<std::size_t> shared;
    std::ranges::set_intersection(claims, other.claims, std::back_inserter(shared));
    return !shared.empty();
}

Result<std::unique_ptr<BatchReader>> BatchReader::open(const ImportOptions& options, const Survey& survey,
                                                       const Directory& directory) {
    if (survey.obstacle) return fail(*survey.obstacle);
    WAYPOST_TRY(const auto zone, zoneNamed(options.timeZone));
    WAYPOST_TRY(auto records, RecordReader::open(options));
    return std::make_unique<BatchReader>(std::move(records), RowConverter(survey, directory, zone),
                                         survey.notes);
}

Result<Batch> BatchReader::next() {
    Batch batch;
    batch.links.reserve(api::Batch::maxItems);
    for (qsizetype characters = 0;
         batch.entries.size() < api::Batch::maxItems && characters < mostCharacters;) {
        if (m_linksTaken < m_links.size()) {
            add(batch, std::move(m_links[m_linksTaken++]), m_record.line);
            characters += charactersIn(m_record);
            continue;
        }
        WAYPOST_TRY(const bool hasRead, m_records->read(m_record));
        batch.isLast = !hasRead;
        if (batch.isLast) break;
        ++batch.rows;
        if (auto links = m_converter.convert(m_record)) {
            m_links = *std::move(links);
            m_linksTaken = 0;
        } else {
            batch.entries.push_back({{m_record.line, m_converter.codeIn(m_record), links.error().detail}});
        }
    }
    std::ranges::sort(batch.claims);
    batch.notes = m_notes;
    std::ranges::move(m_converter.notes(), std::back_inserter(batch.notes));
    return batch;
}

} // namespace waypost::transfer

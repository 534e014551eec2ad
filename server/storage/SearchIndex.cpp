#include "server/storage/SearchIndex.h"

#include <QBitArray>

namespace waypost::storage::search {
namespace {

constexpr qint64 bucketCount = 1024;
constexpr qsizetype runLength = 3;
// More would rule out next to nothing.
constexpr std::size_t mostBucketsRead = 24;

using Bitmaps = std::vector<QBitArray>; // by block

// Stored bitmaps rely on this.
std::array<qint64, 2> bucketsAt(const QByteArray& lowerCase, qsizetype start) {
    quint64 hash = 0;
    for (const char c : QByteArrayView(lowerCase).sliced(start, runLength))
        hash = (hash << 8) | static_cast<unsigned char>(c);
    hash *= 0x9E3779B97F4A7C15;
    return {static_cast<qint64>(hash >> 54), static_cast<qint64>((hash >> 36) % bucketCount)};
}

// URLs differ most at their ends, so this starts there. A long text spares the runs that overlap.
std::vector<qint64> bucketsToRead(const QByteArray& lowerCase) {
    const qsizetype step = std::clamp<qsizetype>(lowerCase.size() / 12, 1, runLength);
    std::vector<qint64> buckets;
    for (qsizetype start = lowerCase.size() - runLength; start >= 0 && buckets.size() < mostBucketsRead;
         start -= step)
        for (const qint64 bucket : bucketsAt(lowerCase, start))
            if (std::ranges::count(buckets, bucket) == 0) buckets.push_back(bucket);
    return buckets;
}

Result<qint64> lastLinkId(Sql& sql) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT max(id) FROM links", {}));
    return rows.at(0).at(0).integer();
}

Result<Bitmaps> mayHold(Sql& sql, const QByteArray& text, qint64 blocks) {
    Bitmaps bitmaps(blocks, QBitArray(blockSize, true));
    for (const qint64 bucket : bucketsToRead(text.toLower())) {
        WAYPOST_TRY(const Rows rows,
                    sql.query("SELECT id, (SELECT bits FROM search_bits WHERE id = b.id * ?1 + ?2) "
                              "FROM search_blocks b WHERE id < ?3",
                              {bucketCount, bucket, blocks}));
        for (const Row& row : rows)
            if (const QByteArray bits = QByteArray::fromBase64(row.at(1).bytes());
                bits.size() * 8 == blockSize)
                bitmaps[row.at(0).integer()] &= QBitArray::fromBits(bits.constData(), blockSize);
    }
    return bitmaps;
}

} // namespace

Result<std::vector<Block>> candidates(Sql& sql, const QByteArrayList& texts) {
    WAYPOST_TRY(const qint64 lastId, lastLinkId(sql));
    const qint64 count = (lastId / blockSize) + 1;
    Bitmaps bitmaps(count, QBitArray(blockSize));
    for (const QByteArray& text : texts) {
        WAYPOST_TRY(const Bitmaps more, mayHold(sql, text, count));
        std::ranges::transform(bitmaps, more, bitmaps.begin(), std::bit_or{});
    }

    std::vector<Block> blocks(count, {Time::max()});
    WAYPOST_TRY(const Rows built, sql.query("SELECT id, newest FROM search_blocks WHERE id < ?1", {count}));
    for (const Row& row : built) blocks[row.at(0).integer()].newest = row.at(1).time();
    for (qint64 block = 0; block < count; ++block)
        for (qint64 bit = 0; bit < blockSize; ++bit)
            if (bitmaps[block].testBit(bit)) blocks[block].linkIds.push_back((block * blockSize) + bit);
    std::ranges::sort(blocks, std::greater{}, &Block::newest);
    return blocks;
}

Result<std::optional<qint64>> nextToBuild(Sql& sql) {
    WAYPOST_TRY(const qint64 lastId, lastLinkId(sql));
    WAYPOST_TRY(const Rows built, sql.query("SELECT id FROM search_blocks ORDER BY id", {}));
    qint64 block = 0;
    while (block < std::ssize(built) && built[block].at(0).integer() == block) ++block;
    return block < lastId / blockSize ? std::optional(block) : std::nullopt;
}

Result<void> build(Sql& sql, qint64 block) {
    const qint64 first = block * blockSize;
    WAYPOST_TRY(const Rows rows,
                sql.query("SELECT id, created_at, folded_code || ' ' || folded_title || ' ' || "
                          "destination FROM links WHERE id >= ?1 AND id < ?2",
                          {first, first + blockSize}));
    Bitmaps buckets(bucketCount, QBitArray(blockSize));
    Time newest;
    for (const Row& row : rows) {
        newest = std::max(newest, row.at(1).time());
        const qint64 bit = row.at(0).integer() - first;
        const QByteArray text = row.at(2).bytes().toLower();
        for (qsizetype start = 0; start + runLength <= text.size(); ++start)
            for (const qint64 bucket : bucketsAt(text, start)) buckets[bucket].setBit(bit);
    }

    WAYPOST_CHECK(dropBlockOf(sql, first));
    for (qint64 bucket = 0; bucket < bucketCount; ++bucket)
        WAYPOST_CHECK(sql.execute(
            "INSERT INTO search_bits (id, bits) VALUES (?1, ?2)",
            {(block * bucketCount) + bucket, QByteArray(buckets[bucket].bits(), blockSize / 8).toBase64()}));
    return sql.execute("INSERT INTO search_blocks (id, newest) VALUES (?1, ?2)", {block, newest});
}

Result<void> dropBlockOf(Sql& sql, qint64 linkId) {
    const qint64 block = linkId / blockSize;
    WAYPOST_CHECK(sql.execute("DELETE FROM search_blocks WHERE id = ?1", {block}));
    return sql.execute("DELETE FROM search_bits WHERE id >= ?1 AND id < ?2",
                       {block * bucketCount, (block + 1) * bucketCount});
}

} // namespace waypost::storage::search

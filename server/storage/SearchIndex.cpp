#include "server/storage/SearchIndex.h"

#include "server/base/Bytes.h"

#include <bit>

namespace waypost::storage::search {
namespace {

constexpr qint64 bucketCount = 1024;
constexpr qsizetype runLength = 3;

constexpr std::size_t mostBucketsRead = 48;

// A bitmap is text, with six links in the low bits of each character. So it is combined as it is stored.
class Bitmap {
public:
    static Bitmap full() { return Bitmap('\x7f'); }
    Bitmap() : Bitmap(none) {}

    void set(qint64 bit) {
        m_text[bit / perCharacter] =
            static_cast<char>(m_text[bit / perCharacter] | (1 << (bit % perCharacter)));
    }
    void intersect(std::string_view other) {
        if (other.size() == m_text.size())
            std::ranges::transform(m_text, other, m_text.begin(), std::bit_and<char>{});
    }
    void unite(const Bitmap& other) {
        std::ranges::transform(m_text, other.m_text, m_text.begin(), std::bit_or<char>{});
    }

    [[nodiscard]] QByteArray text() const { return {m_text.data(), std::ssize(m_text)}; }
    // Characters with a link in them, which is near enough where links are few.
    [[nodiscard]] qint64 roughCount() const { return std::ssize(m_text) - std::ranges::count(m_text, none); }

    [[nodiscard]] std::vector<qint64> members(qint64 first) const {
        std::vector<qint64> ids;
        for (qint64 place = 0; place < std::ssize(m_text); ++place)
            for (auto bits = static_cast<unsigned>(m_text[place] - none); bits != 0; bits &= bits - 1)
                if (const qint64 bit = (place * perCharacter) + std::countr_zero(bits); bit < blockSize)
                    ids.push_back(first + bit);
        return ids;
    }

private:
    static constexpr qint64 perCharacter = 6;
    static constexpr char none = '\x40';

    explicit Bitmap(char fill) { m_text.fill(fill); }

    std::array<char, (blockSize + perCharacter - 1) / perCharacter> m_text{};
};

// Stored bitmaps rely on this.
std::array<qint64, 2> bucketsAt(const QByteArray& lowerCase, qsizetype start) {
    quint64 hash = 0;
    for (const char c : QByteArrayView(lowerCase).sliced(start, runLength))
        hash = (hash << 8) | static_cast<unsigned char>(c);
    hash *= 0x9E3779B97F4A7C15;
    return {static_cast<qint64>(hash >> 54), static_cast<qint64>((hash >> 36) % bucketCount)};
}

// Those that should rule out most come first: of runs that don't overlap, and from the end, where URLs
// differ.
std::vector<qint64> bucketsToRead(const QByteArray& lowerCase) {
    std::vector<qint64> buckets;
    for (const std::size_t which : {0, 1})
        for (qsizetype shift = 0; shift < runLength; ++shift)
            for (qsizetype start = lowerCase.size() - runLength - shift;
                 start >= 0 && buckets.size() < mostBucketsRead; start -= runLength)
                if (const qint64 bucket = bucketsAt(lowerCase, start)[which];
                    std::ranges::count(buckets, bucket) == 0)
                    buckets.push_back(bucket);
    return buckets;
}

Result<qint64> lastLinkId(Sql& sql) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT max(id) FROM links", {}));
    return rows.at(0).at(0).integer();
}

// Reading a bucket costs as much as looking at a few hundred links. And where several buckets in a row
// rule out hardly any, the links that are left are probably the matches.
bool isNarrowEnough(const std::vector<qint64>& leftAfter) {
    constexpr std::size_t several = 6;
    const qint64 left = leftAfter.back();
    return left <= 300 || (left <= 8000 && leftAfter.size() > several &&
                           4 * left > 3 * leftAfter[leftAfter.size() - 1 - several]);
}

// By block.
Result<std::vector<Bitmap>> mayHold(Sql& sql, const QByteArray& text, qint64 blocks) {
    std::vector<Bitmap> bitmaps(blocks, Bitmap::full());
    std::vector<qint64> leftAfter; // each bucket
    for (const qint64 bucket : bucketsToRead(text.toLower())) {
        WAYPOST_TRY(const Rows rows,
                    sql.query("SELECT id, (SELECT bits FROM search_bits WHERE id = b.id * ?1 + ?2) "
                              "FROM search_blocks b WHERE id < ?3",
                              {bucketCount, bucket, blocks}));
        qint64 left = 0;
        for (const Row& row : rows) {
            Bitmap& bitmap = bitmaps[row.at(0).integer()];
            bitmap.intersect(viewOf(row.at(1).bytes()));
            left += bitmap.roughCount();
        }
        leftAfter.push_back(left);
        if (isNarrowEnough(leftAfter)) break;
    }
    return bitmaps;
}

} // namespace

Result<std::vector<Block>> candidates(Sql& sql, const QByteArrayList& texts) {
    WAYPOST_TRY(const qint64 lastId, lastLinkId(sql));
    const qint64 count = (lastId / blockSize) + 1;
    std::vector<Bitmap> bitmaps(count);
    for (const QByteArray& text : texts) {
        WAYPOST_TRY(const auto more, mayHold(sql, text, count));
        for (qint64 block = 0; block < count; ++block) bitmaps[block].unite(more[block]);
    }

    std::vector<Block> blocks;
    blocks.reserve(count);
    for (qint64 block = 0; block < count; ++block)
        blocks.push_back({Time::max(), bitmaps[block].members(block * blockSize)});
    WAYPOST_TRY(const Rows built, sql.query("SELECT id, newest FROM search_blocks WHERE id < ?1", {count}));
    for (const Row& row : built) blocks[row.at(0).integer()].newest = row.at(1).time();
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
    std::vector<Bitmap> buckets(bucketCount);
    Time newest;
    for (const Row& row : rows) {
        newest = std::max(newest, row.at(1).time());
        const qint64 bit = row.at(0).integer() - first;
        const QByteArray text = row.at(2).bytes().toLower();
        for (qsizetype start = 0; start + runLength <= text.size(); ++start)
            for (const qint64 bucket : bucketsAt(text, start)) buckets[bucket].set(bit);
    }

    WAYPOST_CHECK(dropBlockOf(sql, first));
    for (qint64 bucket = 0; bucket < bucketCount; ++bucket)
        WAYPOST_CHECK(sql.execute("INSERT INTO search_bits (id, bits) VALUES (?1, ?2)",
                                  {(block * bucketCount) + bucket, buckets[bucket].text()}));
    return sql.execute("INSERT INTO search_blocks (id, newest) VALUES (?1, ?2)", {block, newest});
}

Result<void> dropBlockOf(Sql& sql, qint64 linkId) {
    const qint64 block = linkId / blockSize;
    WAYPOST_CHECK(sql.execute("DELETE FROM search_blocks WHERE id = ?1", {block}));
    return sql.execute("DELETE FROM search_bits WHERE id >= ?1 AND id < ?2",
                       {block * bucketCount, (block + 1) * bucketCount});
}

} // namespace waypost::storage::search

#include "server/base/Bytes.h"
#include "server/transfer/Problems.h"
#include "server/transfer/RecordReader.h"
#include "server/transfer/TextFile.h"

#include <QRegularExpression>

#include <boost/json/parser.hpp>

namespace waypost::transfer {
namespace {

namespace json = boost::json;

QString textOf(const json::value& value) {
    switch (value.kind()) {
    case json::kind::string: return toText({value.get_string().data(), value.get_string().size()}).trimmed();
    case json::kind::bool_: return value.get_bool() ? QStringLiteral("true") : QStringLiteral("false");
    case json::kind::int64: return QString::number(value.get_int64());
    case json::kind::uint64: return QString::number(value.get_uint64());
    case json::kind::double_: return QString::number(value.get_double(), 'g', 17);
    case json::kind::array: {
        QStringList items;
        for (const json::value& item : value.get_array()) items << textOf(item);
        return items.join(u',');
    }
    case json::kind::object: { // a tag or a domain, as some APIs give them
        const json::value* name = value.get_object().if_contains("name");
        return name != nullptr ? textOf(*name) : QString();
    }
    default: return {};
    }
}

// Reads JSON Lines, a list of objects, or an API's answer with such a list in it. The parser gets one link
// at a time, and this class steps over the brackets around them, so that no file is held whole.
class JsonReader : public RecordReader {
public:
    explicit JsonReader(std::unique_ptr<TextFile> file) : m_file(std::move(file)) {}

    Result<void> findWrapper() {
        static const QRegularExpression list(R"re("(data|items|links)"\s*:\s*\[\s*[{\]])re");
        WAYPOST_TRY(std::string_view text, nextToken());
        if (!text.starts_with('{')) return {};
        json::error_code error;
        const std::size_t length = m_parser.write_some(text.data(), text.size(), error);
        m_isWrapped = toText(error ? text : text.substr(0, length)).contains(list);
        return {};
    }

    Result<bool> read(Record& record) override {
        while (true) {
            WAYPOST_TRY(const std::string_view text, nextToken());
            if (text.empty())
                return m_isInList || m_depth > 0 ? broken("the file ends too early") : Result<bool>(false);
            if (text.front() == (m_isInList ? ']' : '[') && (m_isInList || m_depth == 0)) {
                m_isInList = !m_isInList;
                m_file->skip(1);
            } else if (m_isWrapped && !m_isInList) {
                WAYPOST_CHECK(stepThroughWrapper(text.front()));
            } else {
                WAYPOST_CHECK(readLink(record));
                return true;
            }
        }
    }

    [[nodiscard]] QStringList headings() const override {
        QStringList names;
        for (const std::string& key : m_keys) names << toText(key);
        return names;
    }

    [[nodiscard]] std::vector<Note> notes() const override {
        if (m_total <= m_links && m_pages > 1)
            return {{QString("The file is one page of %1. Import the other pages too.").arg(m_pages)}};
        if (m_total <= m_links) return {};
        return {{QString("The file is one page: it holds %1 of %2 links. Import the other pages too.")
                     .arg(m_links)
                     .arg(m_total)}};
    }

private:
    // Passes over punctuation, and over the comments and fences that come with pasted text.
    Result<std::string_view> nextToken() {
        while (true) {
            WAYPOST_TRY(const std::string_view text, m_file->ahead());
            const std::size_t gap = std::min(text.find_first_not_of(" \t\n,:"), text.size());
            if (gap > 0)
                m_file->skip(gap);
            else if (text.starts_with("//") || text.starts_with("```"))
                WAYPOST_CHECK(m_file->skipLine());
            else
                return text;
        }
    }

    Result<json::value> readValue() {
        WAYPOST_TRY(const std::string_view text, nextToken());
        json::error_code error;
        m_parser.reset();
        const std::size_t length = m_parser.write_some(text.data(), text.size(), error);
        if (error) {
            // In JSON Lines, the parser may have run on into the next link.
            if (m_isInList || m_isWrapped) m_file->skip(length);
            return broken(QString::fromStdString(error.message()));
        }
        m_file->skip(length);
        return m_parser.release();
    }

    Result<void> stepThroughWrapper(char next) {
        if (next == '{' || next == '}') {
            m_depth += next == '{' ? 1 : -1;
            m_file->skip(1);
            return {};
        }
        WAYPOST_TRY(const QString key, readValue().map(textOf));
        WAYPOST_TRY(const std::string_view text, nextToken());
        if (text.starts_with('{')) return {};
        if (text.starts_with('[') && (key == "data" || key == "items" || key == "links")) {
            m_isInList = true;
            m_file->skip(1);
            return {};
        }
        WAYPOST_TRY(const QString value, readValue().map(textOf));
        if (key == "total" || key == "totalItems") m_total = value.toLongLong();
        if (key == "pagesCount") m_pages = value.toLongLong();
        return {};
    }

    Result<void> readLink(Record& record) {
        ++m_links;
        record.line = m_file->line();
        record.cells.clear();
        record.fault.clear();
        const auto value = readValue();
        if (value && value->is_object()) {
            putMembers(value->get_object(), {}, record.cells);
        } else if (value) {
            record.fault = "This is not a JSON object.";
        } else {
            if (m_isInList || value.error().code != "invalid_file") return fail(value.error());
            record.fault = "The line is not valid JSON.";
            return m_file->skipLine();
        }
        return {};
    }

    // An inner object's members are columns too, such as Shlink's "meta.validUntil".
    void putMembers(const json::object& object, const std::string& prefix, QStringList& cells) {
        for (const auto& member : object) {
            const std::string key = prefix + std::string(member.key());
            const json::object* inner = member.value().if_object();
            if (inner != nullptr && !inner->contains("name"))
                putMembers(*inner, key + '.', cells);
            else
                put(key, member.value(), cells);
        }
    }

    void put(const std::string& key, const json::value& value, QStringList& cells) {
        constexpr qsizetype mostKeys = 200;
        const qsizetype column = std::ranges::find(m_keys, key) - m_keys.begin();
        if (column == mostKeys) return;
        if (column == std::ssize(m_keys)) m_keys.emplace_back(key);
        if (column >= cells.size()) cells.resize(std::ssize(m_keys));
        cells[column] = textOf(value);
    }

    [[nodiscard]] tl::unexpected<Error> broken(const QString& cause) const {
        return badFile(QString("Line %1 is not valid JSON: %2.").arg(m_file->line()).arg(cause));
    }

    static json::parse_options lenient() {
        json::parse_options options;
        options.allow_trailing_commas = true;
        return options;
    }

    std::unique_ptr<TextFile> m_file;
    json::parser m_parser{json::storage_ptr(), lenient()};
    std::vector<std::string> m_keys;
    bool m_isWrapped = false;
    bool m_isInList = false;
    int m_depth = 0; // of the wrapper's objects
    qint64 m_links = 0;
    qint64 m_total = 0; // as the wrapper says
    qint64 m_pages = 0; // likewise
};

} // namespace

Result<std::unique_ptr<RecordReader>> readJson(std::unique_ptr<TextFile> file) {
    auto reader = std::make_unique<JsonReader>(std::move(file));
    WAYPOST_CHECK(reader->findWrapper());
    return reader;
}

} // namespace waypost::transfer

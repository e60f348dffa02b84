#pragma once

#include "core/base/Bytes.h"
#include "core/base/Error.h"
#include "core/base/Path.h"

#include <QDateTime>

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

struct sqlite3;
struct sqlite3_stmt;

namespace tinct {

/// SQLite found the file to be corrupt, or no database at all.
class DamagedDatabase : public Error {
public:
    explicit DamagedDatabase(const Path& libraryFolder);
};

class Database;

/// A running statement. Values are integers, enums, QDateTime (milliseconds), doubles, QString (text), Path,
/// std::string, bytes and ContentHash (blobs), and optionals of these (NULL).
class Rows {
public:
    Rows(Rows&&) = default;
    ~Rows();

    /// Moves to the next row, if there is one.
    [[nodiscard]] bool next();

    [[nodiscard]] bool isNull(int column) const;

    /// A ByteView lasts until the next row.
    template <typename T>
    [[nodiscard]] T get(int column) const
    {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            return static_cast<T>(integer(column));
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(real(column));
        } else if constexpr (std::is_same_v<T, QString>) {
            return text(column);
        } else if constexpr (std::is_same_v<T, QDateTime>) {
            return isNull(column) ? QDateTime() : QDateTime::fromMSecsSinceEpoch(integer(column), Qt::UTC);
        } else if constexpr (std::is_same_v<T, ContentHash>) {
            return ByteReader(blob(column), "The library").get<ContentHash>();
        } else if constexpr (std::is_same_v<T, Path>) {
            return get<std::string>(column);
        } else if constexpr (requires(T value) { value.has_value(); }) {
            return isNull(column) ? T() : T(get<typename T::value_type>(column));
        } else {
            const ByteView bytes = blob(column);
            return T(bytes.begin(), bytes.end());
        }
    }

private:
    friend class Database;
    struct Finalizer {
        void operator()(sqlite3_stmt* statement) const;
    };
    struct Statement {
        std::unique_ptr<sqlite3_stmt, Finalizer> handle;
        bool writesUserTable = false;
    };
    using Statements = std::multimap<std::string, Statement, std::less<>>;

    Rows(Database& database, Statements::node_type statement);

    template <typename T>
    void bind(int parameter, const T& value)
    {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            bindInteger(parameter, static_cast<std::int64_t>(value));
        } else if constexpr (std::is_floating_point_v<T>) {
            bindReal(parameter, value);
        } else if constexpr (std::is_same_v<T, QString>) {
            bindText(parameter, value);
        } else if constexpr (std::is_same_v<T, QDateTime>) {
            if (value.isValid()) {
                bindInteger(parameter, value.toMSecsSinceEpoch());
            }
        } else if constexpr (std::is_same_v<T, ContentHash>) {
            bindBlob(parameter, bytesOf(std::span(&value, 1)));
        } else if constexpr (std::is_same_v<T, Path>) {
            bindBlob(parameter, bytesOf(value.native()));
        } else if constexpr (requires { value.has_value(); }) {
            if (value) {
                bind(parameter, *value);
            }
        } else {
            bindBlob(parameter, bytesOf(value));
        }
    }

    [[nodiscard]] sqlite3_stmt* handle() const { return m_statement.mapped().handle.get(); }
    void bindInteger(int parameter, std::int64_t value);
    void bindReal(int parameter, double value);
    void bindText(int parameter, const QString& value);
    void bindBlob(int parameter, ByteView value);
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] QString text(int column) const;
    [[nodiscard]] ByteView blob(int column) const;

    Database* m_database;
    Statements::node_type m_statement;
};

/// A SQLite connection for one thread at a time. It keeps its statements prepared, and words failures for the user.
///
/// A commit that changed a table named user_* is on the disk when it returns, since that cannot be made again.
class Database {
public:
    enum class Mode {
        Create,   ///< A new file is readable by its owner alone.
        Existing, ///< A missing file is an Error.
        ReadOnly, ///< For a file that nobody is about to change, such as a backup. Nothing is created beside it.
    };

    /// An empty path opens a database in memory.
    explicit Database(const Path& path, Mode mode = Mode::Create);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] bool isReadOnly() const;

    template <typename... Values>
    [[nodiscard]] Rows query(std::string_view sql, const Values&... values)
    {
        Rows rows = prepare(sql);
        [[maybe_unused]] int parameter = 0;
        (rows.bind(++parameter, values), ...);
        return rows;
    }

    /// Runs a statement to its end, and returns how many rows it changed.
    template <typename... Values>
    int run(std::string_view sql, const Values&... values)
    {
        for (Rows rows = query(sql, values...); rows.next();) {
        }
        return changedRows();
    }

    /// The first column of every row.
    template <typename T, typename... Values>
    [[nodiscard]] std::vector<T> column(std::string_view sql, const Values&... values)
    {
        std::vector<T> all;
        for (Rows rows = query(sql, values...); rows.next();) {
            all.push_back(rows.get<T>(0));
        }
        return all;
    }

    /// The first column of the only row; nothing if there is no row, or it is NULL.
    template <typename T, typename... Values>
    [[nodiscard]] std::optional<T> value(std::string_view sql, const Values&... values)
    {
        auto all = column<std::optional<T>>(sql, values...);
        return all.empty() ? std::nullopt : std::move(all.front());
    }

    /// Runs several statements that have no parameters.
    void runScript(const std::string& sql);

    /// Copies the write-ahead log into the database file and empties the log. Returns whether other connections let
    /// it finish within `patience`.
    bool checkpoint(std::chrono::milliseconds patience = {});

    /// Reads the file's own bytes, however damaged it is, and returns whether they were all there. Opening and closing
    /// the file in any other way would drop this process's locks on it.
    [[nodiscard]] bool readFile(std::uint64_t offset, std::span<std::uint8_t> out);

    /// Whether the file has been removed or replaced since it was opened.
    [[nodiscard]] bool hasMoved();

    /// Has the running statement throw Cancelled. Any thread may call this.
    void interrupt();

    /// `listener` is called after each commit that changed a table named user_*.
    void setUserChangeListener(std::function<void()> listener) { m_userChangeListener = std::move(listener); }

private:
    friend class Rows;
    friend class Transaction;

    Rows prepare(std::string_view sql);
    [[nodiscard]] int changedRows() const;
    void syncUserChanges();
    void check(int status) const;

    Path m_path;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_connection;
    Rows::Statements m_idleStatements;
    bool m_preparedUserWrite = false; ///< Set while SQLite compiles a statement that writes to a user_* table.
    bool m_hasUnsyncedUserChanges = false;
    std::function<void()> m_userChangeListener;
};

/// Rolls back unless it is committed.
class Transaction {
public:
    enum Kind { Read, Write };

    explicit Transaction(Database& database, Kind kind = Write);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    Database& m_database;
};

} // namespace tinct

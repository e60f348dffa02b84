#include "core/catalog/Database.h"

#include "core/base/FileDescriptor.h"
#include "core/base/Job.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tinct {
namespace {

constexpr int busyMilliseconds = 60'000;

std::string uriOf(const Path& path, Database::Mode mode)
{
    if (path.empty()) {
        return ":memory:";
    }
    const std::string uri = "file:" + QByteArray::fromStdString(path.native()).toPercentEncoding("/").toStdString();
    // Reading a WAL database makes a file beside it, so one in a read-only folder can only be read as immutable.
    const bool frozen =
        (mode == Database::Mode::ReadOnly || ::faccessat(AT_FDCWD, path.parent_path().c_str(), W_OK, AT_EACCESS) != 0)
        && ::access((path.native() + "-wal").c_str(), F_OK) != 0;
    return frozen ? uri + "?immutable=1" : uri;
}

/// An authorizer that allows everything. Unlike the update hook, it also hears of tables that have no rowid.
int noteUserWrite(void* writesUserTable, int action, const char* table, const char*, const char*, const char*)
{
    if ((action == SQLITE_INSERT || action == SQLITE_UPDATE || action == SQLITE_DELETE)
        && std::string_view(table).starts_with("user_")) {
        *static_cast<bool*>(writesUserTable) = true;
    }
    return SQLITE_OK;
}

} // namespace

DamagedDatabase::DamagedDatabase(const Path& libraryFolder)
    : Error(QObject::tr("The library in %1 is damaged, and was left as it is. Restore a backup, from the menu or with "
                        "`tinct-cli restore`, or move the folder away and index your folders again. Your photos are "
                        "not affected.")
                .arg(toText(libraryFolder)))
{
}

void Rows::Finalizer::operator()(sqlite3_stmt* statement) const
{
    sqlite3_finalize(statement);
}

Rows::Rows(Database& database, Statements::node_type statement)
    : m_database(&database)
    , m_statement(std::move(statement))
{
}

Rows::~Rows()
{
    if (m_statement) {
        sqlite3_reset(handle());
        sqlite3_clear_bindings(handle());
        m_database->m_idleStatements.insert(std::move(m_statement));
    }
}

bool Rows::next()
{
    sqlite3* connection = sqlite3_db_handle(handle());
    const int changesBefore = sqlite3_total_changes(connection);
    const int status = sqlite3_step(handle());
    m_database->check(status);
    if (m_statement.mapped().writesUserTable && sqlite3_total_changes(connection) != changesBefore) {
        m_database->m_hasUnsyncedUserChanges = true;
    }
    if (m_database->m_hasUnsyncedUserChanges && sqlite3_get_autocommit(connection) != 0) {
        m_database->syncUserChanges();
    }
    return status == SQLITE_ROW;
}

bool Rows::isNull(int column) const
{
    return sqlite3_column_type(handle(), column) == SQLITE_NULL;
}

void Rows::bindInteger(int parameter, std::int64_t value)
{
    m_database->check(sqlite3_bind_int64(handle(), parameter, value));
}

void Rows::bindReal(int parameter, double value)
{
    m_database->check(sqlite3_bind_double(handle(), parameter, value));
}

void Rows::bindText(int parameter, const QString& value)
{
    const QByteArray utf8 = value.toUtf8();
    m_database->check(
        sqlite3_bind_text64(handle(), parameter, utf8.constData(), utf8.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bindBlob(int parameter, ByteView value)
{
    const void* data = value.empty() ? static_cast<const void*>("") : value.data(); // A null pointer would bind NULL.
    m_database->check(sqlite3_bind_blob64(handle(), parameter, data, value.size(), SQLITE_TRANSIENT));
}

std::int64_t Rows::integer(int column) const
{
    return sqlite3_column_int64(handle(), column);
}

double Rows::real(int column) const
{
    return sqlite3_column_double(handle(), column);
}

QString Rows::text(int column) const
{
    const ByteView utf8 = blob(column);
    return QString::fromUtf8(reinterpret_cast<const char*>(utf8.data()), std::ssize(utf8));
}

ByteView Rows::blob(int column) const
{
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(handle(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(handle(), column))};
}

Database::Database(const Path& path, Mode mode)
    : m_path(path)
    , m_connection(nullptr, sqlite3_close)
{
    // SQLite would let everyone read a new file. Opening it here would drop this process's locks on it; mknod does not.
    if (mode == Mode::Create && !path.empty() && ::mknod(path.c_str(), S_IFREG | 0600, 0) != 0
        && (errno == EACCES || errno == EROFS || errno == ENOSPC)) {
        throw FileError(path, errno);
    }
    sqlite3* connection = nullptr;
    const int access = mode == Mode::ReadOnly ? SQLITE_OPEN_READONLY
                                              : SQLITE_OPEN_READWRITE | (mode == Mode::Create ? SQLITE_OPEN_CREATE : 0);
    const int status = sqlite3_open_v2(uriOf(path, mode).c_str(), &connection,
                                       access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    m_connection.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, busyMilliseconds);
    sqlite3_set_authorizer(connection, noteUserWrite, &m_preparedUserWrite);
}

Database::~Database() = default;

bool Database::isReadOnly() const
{
    return sqlite3_db_readonly(m_connection.get(), "main") == 1;
}

void Database::runScript(const std::string& sql)
{
    check(sqlite3_exec(m_connection.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Database::checkpoint(std::chrono::milliseconds patience)
{
    sqlite3_busy_timeout(m_connection.get(), static_cast<int>(patience.count()));
    const int status =
        sqlite3_wal_checkpoint_v2(m_connection.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_timeout(m_connection.get(), busyMilliseconds);
    if (status != SQLITE_BUSY) {
        check(status);
    }
    return status == SQLITE_OK;
}

bool Database::readFile(std::uint64_t offset, std::span<std::uint8_t> out)
{
    sqlite3_file* file = nullptr;
    check(sqlite3_file_control(m_connection.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)));
    return file->pMethods != nullptr
        && file->pMethods->xRead(file, out.data(), static_cast<int>(out.size()), static_cast<sqlite3_int64>(offset))
               == SQLITE_OK;
}

bool Database::hasMoved()
{
    int hasMoved = 0;
    sqlite3_file_control(m_connection.get(), "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved);
    return hasMoved != 0;
}

void Database::interrupt()
{
    sqlite3_interrupt(m_connection.get());
}

Rows Database::prepare(std::string_view sql)
{
    auto idle = m_idleStatements.find(sql);
    if (idle == m_idleStatements.end()) {
        sqlite3_stmt* statement = nullptr;
        m_preparedUserWrite = false;
        check(sqlite3_prepare_v2(m_connection.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr));
        idle = m_idleStatements.emplace(sql, Rows::Statement{{statement, {}}, m_preparedUserWrite});
    }
    return {*this, m_idleStatements.extract(idle)};
}

int Database::changedRows() const
{
    return sqlite3_changes(m_connection.get());
}

/// PRAGMA synchronous cannot be raised once a transaction has begun, so the log is synced after the commit instead.
void Database::syncUserChanges()
{
    m_hasUnsyncedUserChanges = false;
    sqlite3_file* log = nullptr;
    check(sqlite3_file_control(m_connection.get(), "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log)));
    if (log != nullptr && log->pMethods != nullptr && log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK) {
        check(SQLITE_IOERR);
    }
    if (m_userChangeListener) {
        m_userChangeListener();
    }
}

void Database::check(int status) const
{
    const auto message = [this](const QString& text) { return text.arg(toText(m_path.parent_path())); };
    switch (status) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return;
    case SQLITE_FULL:
        throw Error(message(QObject::tr("The disk that holds the library in %1 is full. Free some space and try again; "
                                        "what was indexed so far is kept.")));
    case SQLITE_IOERR: // Also what a quota gives.
        throw Error(message(QObject::tr(
            "The disk that holds the library in %1 is full, failing or gone. What was indexed so far is kept.")));
    case SQLITE_READONLY:
        throw Error(message(QObject::tr("The library in %1 is read-only. Make it writable, or use another library.")));
    case SQLITE_BUSY:
        throw Error(
            message(QObject::tr("Another program is keeping the library in %1 busy. Try again when it is done.")));
    case SQLITE_INTERRUPT:
        throw Cancelled();
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        throw DamagedDatabase(m_path.parent_path());
    default:
        throw Error(QObject::tr("Cannot use %1: %2.")
                        .arg(toText(m_path), QString::fromUtf8(sqlite3_errmsg(m_connection.get()))));
    }
}

Transaction::Transaction(Database& database, Kind kind)
    : m_database(database)
{
    m_database.run(kind == Write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction()
{
    if (sqlite3* connection = m_database.m_connection.get(); sqlite3_get_autocommit(connection) == 0) {
        sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

void Transaction::commit()
{
    m_database.run("COMMIT");
}

} // namespace tinct

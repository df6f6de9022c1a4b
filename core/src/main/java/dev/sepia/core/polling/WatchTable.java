package dev.sepia.core.polling;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.json.Json;
import dev.sepia.core.run.Failure;
import dev.sepia.core.source.SourceId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class WatchTable {
    private final JdbcClient jdbc;

    WatchTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    SourceWatch get(SourceId source) {
        return of(List.of(source)).getOrDefault(source, SourceWatch.UNTOUCHED);
    }

    /** Leaves out the Sources that have no row. */
    Map<SourceId, SourceWatch> of(List<SourceId> sources) {
        var found = new HashMap<SourceId, SourceWatch>();
        jdbc.sql("select * from source_watch where source_id = any (?)")
                .param(sources.stream().map(SourceId::value).toArray(String[]::new))
                .query(row -> {
                    found.put(new SourceId(row.getString("source_id")), read(row));
                });
        return found;
    }

    void setAutoSync(SourceId source, boolean on) {
        change(source, "auto_sync = ?", on);
    }

    void setWebhook(SourceId source, boolean on) {
        change(source, "webhook = ?", on);
    }

    void request(SourceId source) {
        change(source, "requested_at = coalesce(requested_at, now())");
    }

    /** Takes up every request so far, and returns the time that names this sync. */
    Instant begin(SourceId source) {
        return requireNonNull(change(
                        source,
                        "requested_at = null, started_at = clock_timestamp(), finished_at = null, failure = null")
                .startedAt());
    }

    void finish(SourceId source, Instant startedAt, @Nullable Failure failure) {
        jdbc.sql(
                        "update source_watch set finished_at = now(), failure = ?::json where source_id = ? and started_at = ?")
                .param(failure == null ? null : Json.MAPPER.writeValueAsString(failure))
                .param(source.value())
                .param(startedAt.atOffset(ZoneOffset.UTC))
                .update();
    }

    /** Those that were asked for, and then those that have waited longest for a poll or whose sync was cut off. */
    List<SourceId> due(Duration interval, int rows) {
        return jdbc.sql("""
                        select id from source left join source_watch on source_id = id
                        where requested_at is not null
                           or (coalesce(started_at, created_at) < now() - make_interval(secs => ?)
                               and ((started_at is not null and finished_at is null)
                                    or (coalesce(auto_sync, true)
                                        and exists (select from capsule where source_id = source.id and status = 'ACTIVE'))))
                        order by requested_at nulls last, coalesce(started_at, created_at) limit ?""")
                .params(interval.toSeconds(), rows)
                .query((row, _) -> new SourceId(row.getString("id")))
                .list();
    }

    @CanIgnoreReturnValue
    private SourceWatch change(SourceId source, String assignments, Object... values) {
        jdbc.sql("insert into source_watch (source_id) values (?) on conflict do nothing")
                .param(source.value())
                .update();
        return jdbc.sql("update source_watch set " + assignments + " where source_id = ? returning *")
                .params(values)
                .param(source.value())
                .query((row, _) -> read(row))
                .single();
    }

    private static SourceWatch read(ResultSet row) throws SQLException {
        String failure = row.getString("failure");
        return new SourceWatch(
                row.getBoolean("auto_sync"),
                row.getBoolean("webhook"),
                instant(row, "requested_at"),
                instant(row, "started_at"),
                instant(row, "finished_at"),
                failure == null ? null : Json.MAPPER.readValue(failure, Failure.class));
    }

    private static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }
}

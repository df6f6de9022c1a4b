package dev.sepia.gateway.review;

import dev.sepia.core.run.RunId;
import dev.sepia.core.storage.NamedLocks;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.tool.ToolLimits;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class SightingTable {
    private static final int MAX_HELD_PER_TOOL = 5;

    private final JdbcClient jdbc;

    SightingTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    record LastListing(Instant at, Optional<RunId> run) {}

    enum Standing {
        CLEARED,
        HELD,
        REJECTED
    }

    void lock(ToolServer server) {
        NamedLocks.take(jdbc, "tools/" + server.id());
    }

    /** By fingerprint. A definition that is new to this viewer has no entry. */
    Map<String, Standing> standings(ToolServer server, Collection<Tool> tools) {
        Map<String, Standing> standings = new HashMap<>();
        jdbc.sql("""
                        select fingerprint, case when clears(review, :viewer) then 'CLEARED' else status end as standing
                        from tool_review review
                        where server_id = :server and fingerprint = any (:fingerprints)
                          and (status <> 'PINNED' or clears(review, :viewer))""")
                .param("viewer", server.viewer())
                .param("server", server.id())
                .param("fingerprints", column(tools, Tool::fingerprint))
                .query(row -> {
                    standings.put(row.getString("fingerprint"), Standing.valueOf(row.getString("standing")));
                });
        return standings;
    }

    Optional<LastListing> lastListing(ToolServer server) {
        return jdbc.sql("select * from tool_listing where server_id = ? and viewer = ?")
                .params(server.id(), server.viewer())
                .query((row, _) -> new LastListing(
                        row.getTimestamp("listed_at").toInstant(),
                        Optional.ofNullable(row.getString("run_id")).map(RunId::new)))
                .optional();
    }

    void listed(ToolServer server, Instant at) {
        jdbc.sql("""
                        insert into tool_listing values (?, ?, ?, ?) on conflict (server_id, viewer) do update
                        set run_id = excluded.run_id, listed_at = excluded.listed_at
                        where tool_listing.listed_at < excluded.listed_at""")
                .param(server.id())
                .param(server.viewer())
                .param(server.run().map(RunId::value).orElse(null))
                .param(Timestamp.from(at))
                .update();
    }

    /** What is held or rejected already stays so. */
    void pin(ToolServer server, Collection<Tool> tools, @Nullable RunId run) {
        write("""
                select seen.id, :workspace, :server, :name, seen.tool, seen.fingerprint, seen.definition,
                       'PINNED', array[:viewer], null, :run, :now
                from seen on conflict (server_id, fingerprint) do update
                set pinned_for = tool_review.pinned_for || excluded.pinned_for where tool_review.status = 'PINNED'""", server, tools, run);
    }

    /** A server that changes its tools without end keeps only its latest changes waiting. */
    void hold(ToolServer server, Collection<Tool> tools, @Nullable RunId run) {
        write("""
                select seen.id, :workspace, :server, :name, seen.tool, seen.fingerprint, seen.definition, 'HELD', '{}',
                       (select max(id) from tool_review old
                        where server_id = :server and tool = seen.tool and clears(old, :viewer)),
                       :run, :now
                from seen on conflict (server_id, fingerprint) do update
                set status = 'HELD', previous_id = excluded.previous_id, run_id = excluded.run_id
                where tool_review.status = 'PINNED'""", server, tools, run);
        jdbc.sql("""
                        delete from tool_review where status = 'HELD' and id in (
                            select id from (
                                select id, row_number() over (partition by tool order by id desc) as of_tool,
                                       row_number() over (order by id desc) as of_server
                                from tool_review where server_id = ? and status = 'HELD' and pinned_for = '{}') held
                            where of_tool > ? or of_server > ?)""")
                .params(server.id(), MAX_HELD_PER_TOOL, 2 * ToolLimits.TOOLS_PER_SERVER)
                .update();
    }

    private void write(String rows, ToolServer server, Collection<Tool> tools, @Nullable RunId run) {
        jdbc.sql("""
                        with seen (id, tool, fingerprint, definition) as (
                            select * from unnest(:ids, :tools, :fingerprints, :definitions))
                        insert into tool_review
                        """ + rows)
                .param("ids", column(tools, _ -> ToolReviewId.next().value()))
                .param("tools", column(tools, Tool::name))
                .param("fingerprints", column(tools, Tool::fingerprint))
                .param("definitions", column(tools, Tool::json))
                .param("workspace", server.workspace().value())
                .param("server", server.id())
                .param("name", server.name())
                .param("viewer", server.viewer())
                .param("run", run == null ? null : run.value())
                .param("now", Instant.now().atOffset(ZoneOffset.UTC))
                .update();
    }

    private static String[] column(Collection<Tool> tools, Function<Tool, String> value) {
        return tools.stream().map(value).toArray(String[]::new);
    }
}

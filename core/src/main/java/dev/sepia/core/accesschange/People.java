package dev.sepia.core.accesschange;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.accesschange.AccessChange.RecentUser;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.interfaces.InterfaceId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Puts names to one Workspace's members and to their subjects in its apps, and finds who used an Interface lately. */
final class People {
    private static final int MOST_EVENTS_READ = 10_000;
    private static final int MOST_USERS_SHOWN = 20;

    private final JdbcClient jdbc;
    private final WorkspaceId workspace;
    private final Map<String, Optional<String>> names = new HashMap<>();

    People(JdbcClient jdbc, WorkspaceId workspace) {
        this.jdbc = jdbc;
        this.workspace = workspace;
    }

    @Nullable
    String nameOf(Subject subject) {
        return subject.kind() == Subject.Kind.PRINCIPAL
                ? names.computeIfAbsent(subject.id(), this::findName).orElse(null)
                : null;
    }

    private Optional<String> findName(String subject) {
        return jdbc.sql("""
                        select principal.name || coalesce(' in the app ' || client.name, '')
                        from (values (1)) one
                        left join (pairwise_subject pairwise join oauth_client client on client.id = pairwise.client_id)
                            on pairwise.subject = :subject and client.workspace_id = :workspace
                        join principal on principal.id = coalesce(pairwise.principal_id, :subject)
                        join member on member.principal_id = principal.id and member.workspace_id = :workspace""")
                .param("subject", subject)
                .param("workspace", workspace.value())
                .query(String.class)
                .optional();
    }

    /** The latest first. Only the newest events are read, so a busy Interface does not slow its plans. */
    List<RecentUser> recentUsersOf(InterfaceId target) {
        return jdbc.sql("""
                select principal.id, principal.name, max(event.created_at) as last_used_at
                from ((select actor_id, created_at, action = 'interface_token.issued' as is_use
                       from audit_event where target_id = :target order by id desc limit :events)
                      union all
                      (select principal_id, started_at, true
                       from tool_call where server_id = :target order by id desc limit :events)) event
                join principal on principal.id = event.actor_id
                where event.is_use and event.created_at > now() - interval '30 days'
                group by principal.id order by last_used_at desc limit :users""")
                .param("target", target.value())
                .param("events", MOST_EVENTS_READ)
                .param("users", MOST_USERS_SHOWN)
                .query((row, _) -> new RecentUser(
                        row.getString("id"),
                        row.getString("name"),
                        row.getTimestamp("last_used_at").toInstant()))
                .list();
    }
}

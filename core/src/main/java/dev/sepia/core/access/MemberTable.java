package dev.sepia.core.access;

import dev.sepia.core.storage.PageRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class MemberTable {
    private static final String SELECT = """
            select m.workspace_id, m.principal_id, p.name, a.email, m.role
            from member m join principal p on p.id = m.principal_id
            left join account a on a.principal_id = p.id where m.workspace_id = ?
            """;

    private final JdbcClient jdbc;

    MemberTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Optional<Member> find(WorkspaceId workspace, PrincipalId principal) {
        return jdbc.sql(SELECT + "and m.principal_id = ?")
                .params(workspace.value(), principal.value())
                .query(MemberTable::read)
                .optional();
    }

    List<Member> list(WorkspaceId workspace, PageRequest page) {
        return jdbc.sql(SELECT + "and m.principal_id > ? order by m.principal_id limit ?")
                .params(workspace.value(), page.after(), page.rows())
                .query(MemberTable::read)
                .list();
    }

    int countOwners(WorkspaceId workspace) {
        return jdbc.sql("select count(*) from member where workspace_id = ? and role = 'OWNER'")
                .param(workspace.value())
                .query(Integer.class)
                .single();
    }

    void put(WorkspaceId workspace, PrincipalId principal, Role role) {
        jdbc.sql(
                        "insert into member values (?, ?, ?) on conflict (workspace_id, principal_id) do update set role = excluded.role")
                .params(workspace.value(), principal.value(), role.name())
                .update();
    }

    void delete(WorkspaceId workspace, PrincipalId principal) {
        jdbc.sql("delete from member where workspace_id = ? and principal_id = ?")
                .params(workspace.value(), principal.value())
                .update();
    }

    private static Member read(ResultSet row, int unused) throws SQLException {
        return new Member(
                new WorkspaceId(row.getString("workspace_id")),
                new PrincipalId(row.getString("principal_id")),
                row.getString("name"),
                row.getString("email"),
                Role.valueOf(row.getString("role")));
    }
}

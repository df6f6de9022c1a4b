package dev.sepia.core.binding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Reads one page of the apps that some subjects may use. Where few are theirs, or few match, it sorts those. Otherwise it
 * walks the apps in order until the page is full. It counts to tell which, because PostgreSQL would guess.
 */
final class AppSearch {
    private static final int MANY = 500;
    private static final String ORDER = "sort_order, title, interface_id";
    private static final String APPS = "from app where workspace_id = :workspace and type = :type";
    private static final String CURSOR = "from app where workspace_id = :workspace and interface_id = :after";

    private final JdbcClient jdbc;
    private final List<String> ranks;
    private final String after;
    private final Map<String, Object> parameters;

    AppSearch(JdbcClient jdbc, AppFilter filter, List<String> subjects, String after) {
        this.jdbc = jdbc;
        this.after = after;
        ranks = filter.ranks();
        parameters = new HashMap<>(filter.parameters());
        parameters.put("subjects", subjects.toArray(String[]::new));
        parameters.put("after", after);
    }

    /** Each row is one of {@link UsableInterfaces#USABLE}. Nothing follows an app that is gone. */
    <T> List<T> page(int rows, RowMapper<T> reader) {
        List<String> own = own();
        int firstRank = after.isEmpty() ? 0 : rankOfCursor().orElse(ranks.size());
        var found = new ArrayList<T>();
        for (int rank = firstRank; rank < ranks.size() && found.size() < rows; rank++) {
            String sql = """
                    select usable.* from %s, lateral (
                        %s and binding.interface_id = app.interface_id and binding.subject = any (:subjects) limit 1) usable
                    order by %s limit :rows""".formatted(
                            inOrder(ranks.get(rank), own.size() < MANY, rank == firstRank && !after.isEmpty()),
                            UsableInterfaces.USABLE,
                            ORDER);
            found.addAll(jdbc.sql(sql)
                    .params(parameters)
                    .param("own", own.toArray(String[]::new))
                    .param("rows", rows - found.size())
                    .query(reader)
                    .list());
        }
        return found;
    }

    /** Each {@code offset 0} keeps its subquery from being merged into the rest. */
    private String inOrder(String rank, boolean fewOwn, boolean fromCursor) {
        String apps = "(select * " + APPS + (fromCursor ? " and (%s) > (select %1$s %s)".formatted(ORDER, CURSOR) : "");
        String sorted = " order by " + ORDER + " offset 0) app";
        if (fewOwn) {
            apps += " and interface_id = any (:own)";
        }
        if (rank.equals(AppFilter.ALL) || (!fewOwn && !manyMatch(rank))) {
            return apps + " and " + rank + sorted;
        }
        return apps + sorted + ", lateral (select from (select tags from app tagged"
                + " where tagged.interface_id = app.interface_id offset 0) tagged where " + rank
                + " offset 0) matching";
    }

    private List<String> own() {
        return jdbc.sql("""
                select interface_id from interface_binding
                where phase = 'Ready' and workspace_id = :workspace and subject = any (:subjects) and interface_type = :type
                limit %d""".formatted(MANY))
                .params(parameters)
                .query((row, _) -> row.getString("interface_id"))
                .list();
    }

    private boolean manyMatch(String rank) {
        return jdbc.sql("select exists (select %s and %s offset %d)".formatted(APPS, rank, MANY))
                .params(parameters)
                .query(Boolean.class)
                .single();
    }

    /** The first rank, if the app has been changed and now is in none. */
    private Optional<Integer> rankOfCursor() {
        return jdbc.sql("select coalesce(array_position(array[%s], true) - 1, 0) %s"
                        .formatted(String.join(", ", ranks), CURSOR))
                .params(parameters)
                .query(Integer.class)
                .optional();
    }
}

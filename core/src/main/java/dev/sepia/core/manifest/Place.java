package dev.sepia.core.manifest;

import dev.sepia.core.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a manifest. Checks walk down from {@link #root}, and all that they refuse is gathered in one list. */
record Place(String path, List<Problem> problems) {
    private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    static Place root() {
        return new Place("$", new ArrayList<>());
    }

    static Place ofModule(String module) {
        return root().at("install").at("modules").at(module);
    }

    Place at(String key) {
        String step = PLAIN_KEY.matcher(key).matches() ? "." + key : "[" + Json.MAPPER.writeValueAsString(key) + "]";
        return new Place(path + step, problems);
    }

    Place at(int index) {
        return new Place(path + "[" + index + "]", problems);
    }

    void refuse(String message) {
        problems.add(new Problem(path, message));
    }

    /** Visits each entry of the list that is here. */
    <T> void each(List<T> entries, BiConsumer<Place, T> check) {
        for (int index = 0; index < entries.size(); index++) {
            check.accept(at(index), entries.get(index));
        }
    }

    /** Refuses the entries of the list that repeat an earlier one's field. An absent field repeats nothing. */
    <T> void requireDistinct(List<T> entries, String field, Function<T, @Nullable Object> valueOf) {
        var seen = new HashSet<>();
        each(entries, (place, entry) -> {
            Object value = valueOf.apply(entry);
            if (value != null && !seen.add(value)) {
                place.at(field).refuse("is the same as an earlier entry's.");
            }
        });
    }
}

package dev.sepia.gateway.connection.oauth;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** OAuth scopes as a server names them. What is no scope by RFC 6749, or is past the limits, is left out. */
public record ScopeSet(@JsonValue List<String> names) {
    private static final int MOST = 200;
    private static final Pattern NAME = Pattern.compile("[!#-\\[\\]-~]{1,256}");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public ScopeSet {
        names = names.stream()
                .filter(NAME.asMatchPredicate())
                .distinct()
                .limit(MOST)
                .toList();
    }

    static ScopeSet parse(String text) {
        return new ScopeSet(Splitter.on(' ').splitToList(text));
    }

    public ScopeSet and(ScopeSet more) {
        return new ScopeSet(Stream.concat(names.stream(), more.names.stream()).toList());
    }

    public ScopeSet without(ScopeSet others) {
        return new ScopeSet(
                names.stream().filter(name -> !others.names.contains(name)).toList());
    }

    public boolean isEmpty() {
        return names.isEmpty();
    }

    @Override
    public String toString() {
        return String.join(" ", names);
    }
}

package dev.sepia.core.notice;

import dev.sepia.core.storage.Identifier;

public record NoticeId(String value) implements Identifier {
    static NoticeId next() {
        return new NoticeId(Identifier.next("notice"));
    }
}

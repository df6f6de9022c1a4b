package dev.sepia.api.console.inbox;

import dev.sepia.core.storage.Page;
import dev.sepia.core.supervision.RunReport;
import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.review.ToolReview;
import java.util.stream.Stream;

/** One page of each kind of thing that awaits a person. */
public record Inbox(Page<Confirmation> calls, Page<RunReport> plans, Page<ToolReview> tools) {
    public int size() {
        return parts().mapToInt(part -> part.items().size()).sum();
    }

    public boolean hasMore() {
        return parts().anyMatch(part -> part.nextCursor() != null);
    }

    private Stream<Page<?>> parts() {
        return Stream.of(calls, plans, tools);
    }
}

package dev.sepia.workflows.notice;

import io.temporal.activity.ActivityInterface;

@ActivityInterface
public interface NoticeSteps {
    /** Fails for as long as the notice is neither delivered nor too old to be. */
    void deliver(String noticeId);
}

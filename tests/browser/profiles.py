"""Browser profiles that outlast a test, for the sake of their caches.

Fetching and compiling the client anew costs more than most of what a test then does. A profile
goes to the next test without cookies, storage or pages, and with nothing but its caches.
"""

import collections

# A clock that a test has installed, or a network that it has cut, belongs to the whole profile.
_IS_UNTOUCHED = "navigator.onLine && String(setTimeout).includes('[native code]')"


class Profile:
    def __init__(self, browser, options):
        self.context = browser.new_context(**options)
        self._keeper = None

    def stay_open(self):
        """A page of the same site keeps alive the process that holds the compiled scripts."""
        self._keeper = self.context.new_page()
        self._keeper.goto("/healthz")

    def close_pages(self):
        """Whether it can be used again."""
        for page in self.context.pages:
            if page is not self._keeper:
                page.close()
        return self._keeper is not None and self._keeper.evaluate(_IS_UNTOUCHED)

    def forget(self):
        self._keeper.evaluate("localStorage.clear()")
        self.context.clear_cookies()


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._idle, self._lent = collections.defaultdict(list), []

    def lend(self, *, fresh, **options):
        """A context with these options that nobody else is using."""
        idle = self._idle[repr(sorted(options.items()))]
        if fresh:
            profile = Profile(self._browser, options)
        else:
            if not idle:
                idle.append(Profile(self._browser, options))
                idle[-1].stay_open()
            (profile := idle.pop()).forget()
        self._lent.append((profile, idle))
        return profile.context

    def take_back(self):
        while self._lent:
            profile, idle = self._lent.pop()
            if profile.close_pages():
                idle.append(profile)
            else:
                profile.context.close()

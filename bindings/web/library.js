// What main.c calls in JavaScript.
mergeInto(LibraryManager.library, {
  playground_send: function (json) {
    Module["send"](JSON.parse(UTF8ToString(json)));
  },
});

// Emscripten gives a program an environment of its own. Tests need the real one.
Module.preRun = () => {
  if (typeof ENV === "object") Object.assign(ENV, process.env); // else the program reads none
};

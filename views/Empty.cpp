namespace signalbox {
}
